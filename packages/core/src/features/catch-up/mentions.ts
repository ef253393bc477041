import { refsOf, type SlackMessage } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { groupMembers } from "../../directory/facts/groups.ts";
import { Problem } from "../../platform/errors/problem.ts";

/** Each matches mrkdwn, or the JSON of a rich text element. */
const GROUP = /(?:<!subteam\^|"usergroup_id":")(\w+)/g;
const CROWD = /<!(?:here|channel|everyone)[|>]|"range":"(?:here|channel|everyone)"/;
/** Belay's cards, questions and reminders, by the IDs of their blocks and buttons or by an approval's title. */
const CARD = /"(?:block_id|action_id)":"(?:tkt|belay)_|"text":"Belay approval"/;

export const isCard = ({ workspace }: Call, { user, blocks = [] }: SlackMessage) =>
  user === workspace.botUserId && CARD.test(JSON.stringify(blocks));

/** What a message says itself. A mention in what it quotes notifies nobody, and may come from a hidden conversation. */
function ownWords({ ts, text, blocks = [], attachments = [] }: SlackMessage): string {
  const quotes = (part: Partial<SlackMessage>) => refsOf([{ ts, ...part }]).sources.size > 0;
  const isPreview = (attachment: unknown) => Object.hasOwn(Object(attachment), "from_url");
  return JSON.stringify([
    text,
    blocks.filter((block) => !quotes({ blocks: [block] })),
    attachments.filter((attachment) => !isPreview(attachment) && !quotes({ attachments: [attachment] })),
  ]);
}

/** Tells how a message mentions the member, if it does. */
export function mentionFinder(call: Call) {
  const me = call.member?.slackUserId ?? "";
  const direct = new RegExp(`<@${me}[|>]|"user_id":"${me}"`);
  const groups = new Map<string, Promise<boolean>>();

  /** Where Slack will not say who is in a group, its mention is shown rather than missed. */
  function isMine(group: string): Promise<boolean> {
    const ask = () =>
      groupMembers(call.core, call, group).then(
        (users) => users.includes(me),
        (error) => {
          if (error instanceof Problem && error.code === "unknown_group") return false;
          if (error instanceof SlackError) return true;
          throw error;
        },
      );
    const answer = groups.get(group) ?? ask();
    groups.set(group, answer);
    return answer;
  }

  return async (message: SlackMessage): Promise<"mention" | "group" | "crowd" | undefined> => {
    const words = ownWords(message);
    if (direct.test(words)) return "mention";
    for (const [, group = ""] of words.matchAll(GROUP)) if (await isMine(group)) return "group";
    return CROWD.test(words) ? "crowd" : undefined;
  };
}
