import type { Identity, Workspace } from "@belay/db";
import { type AnswerOf, type ArgumentList, type Method, type RequestContext, SlackError } from "@belay/slack";
import { type Core, pageUrl, perCore } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { pauseBeforeRetry } from "../../platform/time/clock.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { refreshToken } from "./refresh.ts";
import { deleteToken, readToken, type Slot, type Token } from "./rows.ts";
import { beforeTheCall, tokenOf } from "./store.ts";

/** One identity's Slack client. Callers can get at its token only through `with`. */
export interface SlackClient {
  identity: Identity;
  owner: string;
  workspace: Workspace;
  /** Slack requests made so far. */
  calls: number;
  call<M extends Method>(method: M, ...args: ArgumentList<M>): Promise<AnswerOf<M>>;
  with<T>(use: (context: RequestContext) => Promise<T>): Promise<T>;
}

/** With each of these Slack says that the request did not happen, so that even a write may be sent again. */
const TOKEN_REFUSED = ["token_expired", "token_revoked", "account_inactive", "invalid_auth"];
/** A new sign-in can kill the old token at Slack a moment before its own is saved here. */
const SIGN_IN_PAUSE_MS = SECOND;
const MAX_RENEWALS = 3;

/** Tokens that Slack refused when they were new. The fault is not their age, so they are not renewed on each call. */
const refusedWhenNew = perCore(() => new Map<string, string>());

const refusalOf = (error: unknown) =>
  error instanceof SlackError && TOKEN_REFUSED.includes(error.code) ? error.code : undefined;

export function slackClientFor(
  core: Core,
  workspace: Workspace,
  owner: string,
  o: { turn?: string; deadline?: number; background?: boolean } = {},
): SlackClient {
  const { background, deadline = performance.now() + core.callMs } = o;
  const member = o.turn ?? (background ? "background" : owner);

  function attempt<T>(token: Token | undefined, use: (context: RequestContext) => Promise<T>): Promise<T> {
    if (!token) throw notConnected(core, slack);
    slack.calls++;
    return use({
      token: token.accessToken,
      scopes: token.scopes,
      workspace: workspace.id,
      member,
      deadline,
      background,
    });
  }

  const slack: SlackClient = {
    identity: owner === "bot" ? "bot" : "me",
    owner,
    workspace,
    calls: 0,
    call: (method, ...args) => slack.with((context) => core.slack.call(context, method, ...args)),
    async with(use) {
      const slot = { workspaceId: workspace.id, owner };
      let token = await tokenOf(core, workspace.id, owner);
      for (let renewals = 0; ; renewals++) {
        try {
          return await attempt(token, use);
        } catch (error) {
          const refusal = refusalOf(error);
          if (!token || !refusal) throw error;
          // A renewal whose answer came late can give a token that has expired already. That ends no sign-in.
          if (renewals > 0 && refusal !== "token_expired") {
            refusedWhenNew(core).set(`${workspace.id}/${owner}`, token.serial);
            throw notAccepted(core, slack, refusal);
          }
          if (renewals === MAX_RENEWALS) throw beforeTheCall(error);
          const next: Token | undefined = await successorOf(core, slot, token, refusal);
          if (next?.serial === token.serial) throw notAccepted(core, slack, refusal);
          token = next;
        }
      }
    },
  };
  return slack;
}

/** A newer token, nothing if the sign-in is over, or the same one if there is no other to try. */
async function successorOf(core: Core, slot: Slot, token: Token, refusal: string): Promise<Token | undefined> {
  // `invalid_auth` also means that the app does not allow our IP address, so it never proves a token dead.
  const doubtful = refusal === "invalid_auth";
  if (doubtful && refusedWhenNew(core).get(`${slot.workspaceId}/${slot.owner}`) === token.serial) return token;
  const next = await refreshToken(core, slot, token.serial).catch((error) => Promise.reject(beforeTheCall(error)));
  if (doubtful || next?.serial !== token.serial) return next;
  await pauseBeforeRetry(core, SIGN_IN_PAUSE_MS);
  await deleteToken(core, slot, token.serial);
  return (await readToken(core, slot))?.token;
}

function reconnect(core: Core, { identity, workspace }: SlackClient): string {
  return identity === "bot"
    ? `An admin must install the bot: ${pageUrl(core, workspace, "/settings")}`
    : `Connect your Slack account: ${pageUrl(core, workspace)}`;
}

function notConnected(core: Core, slack: SlackClient): Problem {
  const what = slack.identity === "bot" ? "This workspace has no bot" : "Belay has no Slack sign-in of yours";
  return new Problem("not_connected", `${what}, or Slack has ended it. ${reconnect(core, slack)}`);
}

function notAccepted(core: Core, slack: SlackClient, refusal: string): Problem {
  return new Problem(
    "token_refused",
    `Slack refused the token (${refusal}): it was revoked, or the app does not allow this gateway's IP address. ` +
      reconnect(core, slack),
  );
}
