import { indexWaits, type WaitedPlace, type Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { inOrder, msOf, tsAt } from "../../../calls/messages/ts.ts";
import type { Core } from "../../../platform/core/core.ts";
import { MINUTE } from "../../../platform/time/durations.ts";
import type { SlackClient } from "../../../tenancy/tokens/slack-client.ts";
import { compareWithEvents } from "../../index/compare.ts";
import { RETRIES } from "../../index/outages.ts";
import { readPage } from "../../index/reads.ts";
import { announceMessage, postSubject } from "../../index/waits.ts";
import { dispatch } from "../dispatch.ts";
import { KEPT_MS } from "../mentions/inbox.ts";
import { recordMention } from "../mentions/record.ts";
import { listeningBot, listeningMember } from "../readers.ts";
import { isPlace, takeForWaits } from "../watches/places.ts";

/** Each check goes back over the end of the last, since a message counts as missed only after Slack's last retry. */
const OVERLAP_MS = RETRIES.lastMs + MINUTE;
/** Our clock may be behind Slack's. */
const AHEAD_MS = 5 * MINUTE;

/** What the check does with all that it reads. It obeys no command, since it cannot know how old the wish is. */
export async function passOn(core: Core, slack: SlackClient, conversation: string, messages: SlackMessage[]) {
  const { workspace, identity } = slack;
  if (identity === "bot")
    for (const message of inOrder(messages)) await recordMention(core, workspace, conversation, message);
  await compareWithEvents(core, workspace, conversation, messages);
}

export const markChecked = (core: Core, place: WaitedPlace, at: number) =>
  core.db
    .update(indexWaits)
    .set({ checkedAt: at, begunAt: null, reached: null })
    .where(isPlace(place.workspaceId, place));

/** Reads one page of what has come in a place since it was last checked. It gives the number of calls that it made. */
export async function readPlace(core: Core, workspace: Workspace, place: WaitedPlace): Promise<number> {
  const { conversation, connectionId, reached } = place;
  const threadTs = place.threadTs || undefined;
  const begunAt = place.begunAt ?? core.now();
  const slack =
    connectionId && !place.forInbox
      ? await listeningMember(core, workspace, { connectionId, conversation }, true)
      : listeningBot(core, workspace, true);
  if (!slack) return markChecked(core, place, begunAt).then(() => 0);

  const awaited = (place.until ?? 0) > core.now();
  const from = Math.max(place.checkedAt - OVERLAP_MS, core.now() - KEPT_MS);
  // For a wait, the page goes further back, and so shows what was edited among the messages before.
  const range = threadTs
    ? { threadTs, oldest: reached ?? tsAt(from) }
    : { oldest: awaited ? undefined : tsAt(from), latest: reached ?? tsAt(begunAt + AHEAD_MS) };
  const page = await readPage(core, slack, { conversation, ...range });
  const messages = page.messages.filter(({ ts }) => msOf(ts) >= from);

  if (awaited && (await takeForWaits(core, workspace.id, conversation, { ...page, from })))
    for (const app of ["bot", "feed"] as const)
      await announceMessage(core, workspace.id, postSubject(app, conversation, threadTs));
  if (slack.identity === "bot") await dispatch(core, conversation, { bot: slack, messages, histories: new Map() });
  await passOn(core, slack, conversation, messages);

  const last = page.messages.at(-1)?.ts;
  if (page.more && last && last !== reached && msOf(last) >= from)
    await core.db.update(indexWaits).set({ begunAt, reached: last }).where(isPlace(workspace.id, place));
  else await markChecked(core, place, begunAt);
  return slack.calls;
}
