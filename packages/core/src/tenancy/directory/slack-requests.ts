import type { Workspace } from "@belay/db";
import { SlackError } from "@belay/slack";
import type { Actor, Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { PAGE_SIZE, pagesOf } from "../tokens/pages.ts";
import { type Acting, actAs } from "../tokens/slack-client.ts";
import { factCache, stampNow } from "./freshness.ts";
import type { Asker } from "./types.ts";

const AT_ONCE = 10;
const UNSEEN = /^(channel_not_found|users?_not_found|user_not_visible|team_access_not_granted)$/;

/** For `catch`: a thing that this token cannot see is an answer, and anything else is a fault. */
export function ifUnseen(error: unknown): undefined {
  if (error instanceof SlackError && UNSEEN.test(error.code)) return undefined;
  throw error;
}

/** For `catch`, where a call can go on without Slack's answer. */
function ifUnanswered(error: unknown): undefined {
  if (error instanceof SlackError || error instanceof Problem) return undefined;
  throw error;
}

/** Asks what a call can do without. If Slack is slow, limiting or refusing, it gives nothing, within `ms`. */
export async function hurried<T>(core: Core, asker: Asker, ms: number, ask: (asker: Asker) => Promise<T>) {
  const { workspace, member } = asker;
  const acting = actAs(core, workspace, asker.acting.owner, { turn: member?.id, deadline: performance.now() + ms });
  const answer = await ask({ workspace, member, acting }).catch(ifUnanswered);
  asker.acting.calls += acting.calls;
  return answer;
}

/** Slack has no bulk look-ups, so many things are asked for a few at a time. */
export async function fewAtATime<Item>(items: Item[], ask: (item: Item) => Promise<unknown>): Promise<void> {
  for (let from = 0; from < items.length; from += AT_ONCE)
    await Promise.all(items.slice(from, from + AT_ONCE).map(ask));
}

const orgTeams = factCache<string[]>({ max: 5_000, weigh: (teams) => teams.length });

/** The teams to ask a list of, one by one. Only an org's token must name one, so otherwise this is one empty name. */
export async function teamsOf(core: Core, workspace: Workspace, acting: Acting): Promise<string[]> {
  if (!workspace.orgWide) return [""];
  const known = orgTeams.get(core, workspace.id, acting.owner, []);
  if (known) return known.value;
  const stamp = stampNow(core);
  const teams: string[] = [];
  for await (const page of pagesOf((cursor) => acting.call("auth.teams.list", { limit: PAGE_SIZE, cursor }))) {
    teams.push(...page.teams.map(({ id }) => id));
  }
  orgTeams.set(core, workspace.id, acting.owner, teams, stamp);
  return teams;
}

/** On Grid, a member sees only their own teams. */
export function inTeams({ workspace, member }: Asker, teams: string[]): boolean {
  return !workspace.orgWide || !member || teams.some((team) => member.teams.includes(team));
}

export async function askersTeams(core: Core, asker: Asker): Promise<string[]> {
  return (await teamsOf(core, asker.workspace, asker.acting)).filter((team) => inTeams(asker, [team]));
}

/** The Slack user behind the acting identity. */
export function selfOf({ workspace, member, acting }: Asker): string | null | undefined {
  return acting.identity === "bot" ? workspace.botUserId : member?.slackUserId;
}

/** An admin looks Slack up through the bot or, with no bot, as themselves. Never as another member. */
export function askerOf(core: Core, { workspace, member }: Actor): Asker {
  const owner = workspace.botUserId || !member ? "bot" : member.id;
  return { workspace, member, acting: actAs(core, workspace, owner, { turn: member?.id }) };
}
