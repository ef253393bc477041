import type { Message } from "@belay/sandbox";
import { type Errand, MARKS } from "./calls.ts";
import type { Havoc } from "./faults.ts";
import type { Rig } from "./rig.ts";

const REVOKED_WITHIN_MS = 1000;
const REFUSED_WITHIN_MS = 5000;

const isWrite = ({ kind }: Errand) => ["send", "keyed send", "send again", "approval", "question"].includes(kind);

/** The agent meant its words twice, and Belay did not tell it that the second time was a repeat of the first. */
export const saidTwice = ({ earlierReceipt, receipt }: Errand) => Boolean(earlierReceipt) && receipt !== earlierReceipt;

/** How many messages the agent was told are in Slack. */
const acknowledged = (errand: Errand) => Number(saidTwice(errand)) + Number(errand.ending === "done");

/** Where each mark stands in Slack's channels, which leaves out the cards in DMs. */
export function postsByMark({ slack }: Rig) {
  const posts = new Map<string, Message[]>();
  const channels = slack.workspaces.flatMap((workspace) => [...workspace.channels.values()]);
  for (const message of channels.flatMap(({ all }) => all)) {
    for (const mark of new Set(JSON.stringify(message.json).match(MARKS))) {
      posts.set(mark, [...(posts.get(mark) ?? []), message]);
    }
  }
  return ({ mark }: Errand) => posts.get(mark) ?? [];
}

/** Every breach of each promise, found by holding what agents were told against what Slack has, and the ledger. */
export async function findBreaches(rig: Rig, errands: Errand[]): Promise<Record<string, Errand[]>> {
  const postsOf = postsByMark(rig);
  const rows = await rig.sql`
    select ledger.id, slug, slack_user_id, tool, identity, conversations, outcome from ledger
    join workspaces on workspaces.id = ledger.workspace_id join members on members.id = ledger.member_id`;
  const rowById = new Map(rows.map((row) => [row.id, row]));

  // A read has no receipt, nor has a post whose answer was lost. Each takes one row of its own from those that fit it.
  const spare = new Map<string, number>();
  for (const { slug, slackUserId, tool, identity, conversations, outcome } of rows) {
    const key = [slug, slackUserId, tool, identity, conversations].join();
    if (outcome === "ok" || outcome === "unknown") spare.set(key, (spare.get(key) ?? 0) + 1);
  }
  function takeRow({ kind, team, agent, as, channel }: Errand) {
    const tool = { read: "slack_read_messages", question: "ask_on_slack" }[kind] ?? "slack_post_message";
    const key = [team.slug, agent.person.id, tool, as, channel.id].join();
    spare.set(key, (spare.get(key) ?? 0) - 1);
    return spare.get(key) >= 0;
  }

  function lacksRow(errand: Errand) {
    const reads = errand.kind === "read" && errand.ending === "done" ? 1 : 0;
    const taken = Array.from({ length: isWrite(errand) ? postsOf(errand).length : reads }, () => takeRow(errand));
    const receipts = [errand.receipt, errand.earlierReceipt].filter(Boolean);
    return taken.includes(false) || receipts.some((receipt) => rowById.get(receipt)?.slug !== errand.team.slug);
  }

  function inPlace(errand: Errand) {
    const author = errand.as === "me" ? errand.agent.person : errand.team.bot;
    return postsOf(errand).filter((post) => post.channel === errand.channel && post.author.id === author.id).length;
  }

  function lostAnswer({ kind, answer, heard, ending }: Errand) {
    if (!answer) return false;
    if (kind === "question") return !heard.at(-1).includes(answer);
    return answer === "Reject" ? ending !== "declined" : ending !== "done" && ending !== "unknown";
  }

  const crossed = (errand: Errand) =>
    postsOf(errand).some(({ channel }) => channel.workspace !== errand.team.team) ||
    errand.heard.some((text) => [...text.matchAll(MARKS)].some(([, slug]) => slug !== errand.team.slug));

  const tests: Record<string, (errand: Errand) => unknown> = {
    "sent twice": (errand) => postsOf(errand).length > (saidTwice(errand) ? 2 : 1),
    "acknowledged, but missing": (errand) => isWrite(errand) && inPlace(errand) < acknowledged(errand),
    "sent, though declined": (errand) =>
      postsOf(errand).length > 0 && (errand.ending === "declined" || errand.answer === "Reject"),
    "answer lost": lostAnswer,
    "signed out": ({ ending }) => ending === "signed out",
    "result without a ledger row": lacksRow,
    "across workspaces": crossed,
    "never finished": ({ ending }) => ending === undefined || ending === "gave up",
  };
  return Object.fromEntries(Object.entries(tests).map(([name, test]) => [name, errands.filter(test)]));
}

/** The breaches that the faults themselves turn up. */
export function findFaultBreaches({ struck, timings, wrong }: Havoc): Record<string, (string | number)[]> {
  return {
    "revoked, but let in after a second": timings.revoked.filter((ms) => ms > REVOKED_WITHIN_MS),
    "slow or unclear while the database is down": [
      ...timings.refused.filter((ms) => ms > REFUSED_WITHIN_MS),
      ...wrong.unclear,
    ],
    "drain that did not end cleanly": wrong.unclean,
    "fault that never struck": Object.keys(struck).filter((name) => struck[name].felt === 0),
  };
}

/** Of the writes whose outcome was reported as unknown, how many Slack has. */
export function unknownOutcomes(rig: Rig, errands: Errand[]) {
  const postsOf = postsByMark(rig);
  const unknown = errands.filter(({ ending }) => ending === "unknown");
  return { reported: unknown.length, inSlack: unknown.filter((errand) => postsOf(errand).length > 0).length };
}
