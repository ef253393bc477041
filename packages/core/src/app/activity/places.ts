import { setTimeout as sleep } from "node:timers/promises";
import { type ConversationKind, directoryEntries, type KeyChannels } from "@belay/db";
import { SlackError } from "@belay/slack";
import { and, eq, like, or } from "drizzle-orm";
import { entriesById, entriesNamed, selectEntries } from "../../directory/facts/entries.ts";
import { isCurrent } from "../../directory/facts/freshness.ts";
import { readOwnList } from "../../directory/facts/own-list.ts";
import { bestEffort, lookupContextOf, viewerLookupOf } from "../../directory/facts/slack-requests.ts";
import { fold } from "../../directory/facts/spelling.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { findConversation } from "../../directory/find/find.ts";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { peopleById } from "./people.ts";

/** How long a page waits for Slack. A later answer is still cached, for the page's next refresh. */
const PAGE_WAIT_MS = 25;
export const SLACK_WAIT_MS = 5 * SECOND;
const MOST_PAGES = 5;

interface LedgerConversation {
  id: string;
  kind: ConversationKind | "unknown";
}

export interface NamedPlace extends LedgerConversation {
  /** `#name`, or `@name` for a DM. A private conversation has none unless the viewer is in it. */
  name?: string;
}

/** The conversations that Slack says the viewer is in, or nothing if it has not said within `waitMs`. */
export async function ownPlaces(
  core: Core,
  actor: MemberOrOperator,
  waitMs = PAGE_WAIT_MS,
): Promise<Conversation[] | undefined> {
  const { workspace, member } = actor;
  if (!member) return [];
  const viewer = await viewerLookupOf(core, actor);
  const sharedWith = viewer.slack.identity === "bot" ? member.slackUserId : undefined;
  const reading = bestEffort(core, viewer, SLACK_WAIT_MS, (quick) =>
    readOwnList(core, quick, { sharedWith, pages: MOST_PAGES }),
  ).then((list) =>
    list ? [...list.conversations.values()].filter(({ id }) => isCurrent(core, workspace.id, list.stamp, [id])) : [],
  );
  return Promise.race([reading, sleep(waitMs, undefined, { ref: false })]);
}

/** Public channels are named by the directory, and all else only by the viewer's own list. */
export async function placeNamer(core: Core, actor: MemberOrOperator, places: LedgerConversation[], waitMs?: number) {
  const ids = new Set(places.map(({ id }) => id));
  const anyClosed = actor.member?.guest ? ids.size > 0 : places.some(({ kind }) => kind !== "public");
  const [listed, own] = await Promise.all([
    entriesById(core, lookupContextOf(core, actor), "channel", [...ids]),
    anyClosed ? ownPlaces(core, actor, waitMs) : [],
  ]);
  const publicNames = new Map(listed.map(({ id, name }) => [id, `#${name}`]));
  const theirs = own?.filter(({ id }) => ids.has(id)) ?? [];
  const others = theirs.flatMap(({ user }) => user ?? []);
  const people = others.length > 0 ? await peopleById(core, actor, [], others) : undefined;
  const ownNames = new Map(
    theirs.map(({ id, kind, name, user = "" }) => {
      if (kind === "dm") return [id, `@${people?.get(user)?.name ?? user}`];
      return [id, kind === "group-dm" ? undefined : `#${name}`];
    }),
  );
  return {
    naming: own === undefined,
    name: ({ id, kind }: LedgerConversation): NamedPlace => ({
      id,
      kind,
      // The directory can still hold a channel that has turned private.
      name: ownNames.get(id) ?? (kind === "public" ? publicNames.get(id) : undefined),
    }),
    /** For a conversation whose kind was not recorded. */
    nameOrId: (id: string) => ownNames.get(id) ?? publicNames.get(id) ?? id,
  };
}

export const ofUnknownKind = (id: string): LedgerConversation => ({ id, kind: "unknown" });

export async function placeNames(core: Core, actor: MemberOrOperator, ids: string[]): Promise<(id: string) => string> {
  return (await placeNamer(core, actor, ids.map(ofUnknownKind))).nameOrId;
}

/** A conversation as the viewer typed it. An ID is taken on trust; a name is found only if it is theirs to know. */
export async function findPlaceId(core: Core, actor: MemberOrOperator, typed: string): Promise<string> {
  const viewer = await viewerLookupOf(core, actor);
  const byName = /^[@<]/.test(typed.trim()) ? [] : await entriesNamed(core, viewer, "channel", [fold(typed)]);
  if (byName[0] && byName.length === 1) return byName[0].id;
  const slack = slackClientFor(core, actor.workspace, viewer.slack.owner, {
    deadline: performance.now() + SLACK_WAIT_MS,
  });
  try {
    return (await findConversation(core, { ...viewer, slack }, typed, { write: false })).id;
  } catch (error) {
    if (!(error instanceof SlackError)) throw error;
    throw new Problem("slack_error", `Slack could not look that up (${error.code}). Give its ID, or try again.`);
  }
}

/** A channel that a key can post in, for an example. */
export async function exampleChannel(core: Core, actor: MemberOrOperator, { named, patterns }: KeyChannels) {
  if (named[0]) return named[0];
  const { name, retired, shared, key } = directoryEntries;
  const matches = patterns.map((pattern) => like(name, pattern.replaceAll("_", "\\_").replaceAll("*", "%")));
  const where = and(or(...matches), eq(retired, false), eq(shared, false));
  const [entry] = await selectEntries(core, lookupContextOf(core, actor), "channel", {
    where,
    order: key.getSQL(),
    limit: 1,
  });
  return entry && { id: entry.id, name: entry.name };
}
