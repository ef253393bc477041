import { setTimeout as sleep } from "node:timers/promises";
import { slackTokens } from "@belay/db";
import { SlackError, type TokenSet } from "@belay/slack";
import { and, eq, isNull } from "drizzle-orm";
import { type Core, pageUrl, perCore } from "../../platform/core/core.ts";
import { loggable, Problem } from "../../platform/errors/problem.ts";
import { type JobKind, schedule } from "../../platform/jobs/schedule.ts";
import { HOUR, SECOND } from "../../platform/time/durations.ts";
import { feedClient, getFeed, isInFeed } from "../workspaces/feed.ts";
import { getWorkspace, slackApp, workspaceGone } from "../workspaces/store.ts";
import {
  deleteToken,
  feedMemberOf,
  forgetToken,
  isRow,
  readToken,
  rowId,
  type Slot,
  sealToken,
  type Token,
} from "./rows.ts";

/** Longer than a request to Slack may take. */
const LEASE_MS = 20 * SECOND;
/** A lapsed lease may be a replica that holds a new pair and has only just reconnected to the database. */
const TAKEOVER_PAUSE_MS = 2 * SECOND;
const PATIENCE_MS = LEASE_MS + 2 * TAKEOVER_PAUSE_MS;
const POLL_MS = 100;
const AHEAD_MS = 2 * HOUR;

const underWay = perCore(() => new Map<string, Promise<Token | undefined>>());

/**
 * The successor of the token with this serial, or nothing when the sign-in is over. However many callers and replicas
 * ask, Slack is asked once. `inJob` is for the refresh job, which handles its own retries.
 */
export function refreshToken(core: Core, slot: Slot, serial: string, inJob = false): Promise<Token | undefined> {
  const running = underWay(core);
  const key = `${rowId(slot)}/${serial}`;
  const refresh = running.get(key) ?? refreshOnce(core, slot, serial, inJob).finally(() => running.delete(key));
  running.set(key, refresh);
  // The refresh outlasts any outage of the database, but no call waits that long for it.
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(stillRenewing()), Math.min(PATIENCE_MS, core.callMs));
    refresh.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

const stillRenewing = () => new Problem("refreshing", "The Slack token is still being renewed. Try again in a moment.");

async function refreshOnce(core: Core, slot: Slot, serial: string, inJob: boolean): Promise<Token | undefined> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  while (performance.now() < giveUpAt) {
    const held = await readToken(core, slot);
    if (held?.token.serial !== serial) {
      await forgetToken(core, slot);
      return held?.token;
    }
    const spendable = await held.openRefreshToken();
    if (spendable === undefined) return held.token;
    const attempt = { serial, spendable, inDoubt: held.leaseUntil !== null, inJob };
    if (await takeLease(core, slot, serial, held.leaseUntil)) await exchange(core, slot, attempt);
    else await sleep(POLL_MS);
  }
  throw stillRenewing();
}

async function takeLease(core: Core, slot: Slot, serial: string, seen: number | null): Promise<boolean> {
  if (seen !== null && seen > core.now()) return false;
  if (seen !== null) await sleep(TAKEOVER_PAUSE_MS);
  const unchanged = seen === null ? isNull(slackTokens.leaseUntil) : eq(slackTokens.leaseUntil, seen);
  const taken = await core.db
    .update(slackTokens)
    .set({ leaseUntil: core.now() + LEASE_MS })
    .where(and(isRow(slot, serial), unchanged))
    .returning({ id: slackTokens.id });
  return taken.length > 0;
}

interface Attempt {
  serial: string;
  spendable: string;
  /** An earlier attempt may have spent the refresh token. */
  inDoubt: boolean;
  inJob: boolean;
}

async function exchange(core: Core, slot: Slot, { serial, spendable, inDoubt, inJob }: Attempt): Promise<void> {
  let pair: TokenSet;
  try {
    // Should this replica die, or Slack's answer be lost, the job tries again within Slack's grace.
    // A job that schedules itself stays due, and so would lose its backoff.
    if (!inJob) await scheduleRefresh(core, slot, core.now() + LEASE_MS);
    pair = await askSlack(core, slot, spendable);
  } catch (error) {
    if (error instanceof SlackError && error.code === "invalid_refresh_token") return deleteToken(core, slot, serial);
    // A lease that has run out, unlike none, tells the job that the refresh token may have been spent.
    const leaseUntil = inDoubt || (error instanceof SlackError && error.unknown) ? core.now() : null;
    await core.db.update(slackTokens).set({ leaseUntil }).where(isRow(slot, serial));
    throw error;
  }
  await keepPair(core, slot, serial, pair);
}

async function askSlack(core: Core, slot: Slot, spendable: string): Promise<TokenSet> {
  const workspace = await getWorkspace(core, slot.workspaceId);
  if (!workspace) throw workspaceGone();
  const kind = slot.owner === "bot" ? "bot" : feedMemberOf(slot.owner) ? "feed" : "user";
  const badApp = new Problem(
    "app_credentials",
    `Slack will not renew the token, because the ${kind === "feed" ? "feed" : "app"}'s client ID or secret is wrong or missing. ` +
      `An admin must enter them again: ${pageUrl(core, workspace, "/settings")}`,
  );
  const app =
    kind === "feed"
      ? await getFeed(core, workspace.id).then((feed) => feed && feedClient(core, feed))
      : await slackApp(core, workspace);
  if (!app) throw badApp;
  return core.slack.oauth.refresh({ app, kind, refreshToken: spendable, workspace: workspace.id }).catch((error) => {
    throw error instanceof SlackError && ["bad_client_secret", "invalid_client_id"].includes(error.code)
      ? badApp
      : error;
  });
}

/** The old refresh token is spent, so this pair must not be lost: hold it until the database takes it. */
async function keepPair(core: Core, slot: Slot, serial: string, pair: TokenSet): Promise<void> {
  const columns = { ...(await sealToken(core, slot, pair)), ...(pair.scopes.length > 0 && { scopes: pair.scopes }) };
  let triesWhileStopping = 50;
  for (let first = true; ; first = false) {
    try {
      await core.db.update(slackTokens).set(columns).where(isRow(slot, serial));
      return;
    } catch (error) {
      if (first) core.log.warn({ ...slot, error: loggable(error) }, "a renewed Slack token waits for the database");
      if (core.draining.aborted && triesWhileStopping-- === 0) throw error;
      await sleep(POLL_MS);
    }
  }
}

/** Two hours ahead of expiry, or half way there for a token that lives less than four. */
export const refreshTime = (from: number, expiresAt: number) => Math.max(expiresAt - AHEAD_MS, (from + expiresAt) / 2);

export function scheduleRefresh(core: Core, { workspaceId, owner }: Slot, dueAt: number): Promise<void> {
  return schedule(core, { kind: refreshJob.name, workspaceId, subject: owner, dueAt });
}

/** Runs whether or not the token is in use, since a PKCE app's refresh token dies after 30 idle days. */
export const refreshJob: JobKind = {
  name: "token.refresh",
  async run(core, { workspaceId, subject: owner }) {
    const slot = { workspaceId, owner };
    const [row] = await core.db.select().from(slackTokens).where(isRow(slot));
    if (!row?.refreshToken || row.expiresAt === null) return undefined;
    // The token of someone who has left the feed only waits to be revoked, and its app may have been replaced.
    const feedMember = feedMemberOf(owner);
    if (feedMember && !(await isInFeed(core, workspaceId, feedMember))) return undefined;
    const dueAt = refreshTime(row.updatedAt, row.expiresAt);
    if (dueAt > core.now() && row.leaseUntil === null) return dueAt;
    try {
      await refreshToken(core, slot, row.serial, true);
      return core.now();
    } catch (error) {
      // After a lost answer the old refresh token works only for Slack's short grace, so the backoff starts afresh.
      if (error instanceof SlackError && error.unknown && row.leaseUntil === null) return core.now();
      throw error;
    }
  },
};
