import { escapeMrkdwn } from "@belay/markdown";
import type { PersonReply } from "./replies.ts";

/** Longer than any option, however it is escaped and linked. */
const LONGEST = 1000;

const folded = (text: string) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** A question mark stays, since "yes?" is no consent, and so does the ~ that strikes a word out. */
const bare = (text: string) =>
  folded(text)
    .replace(/^[*_`"“ ]+/, "")
    .replace(/(?<![*_`"” .,;!。、])[*_`"” .,;!。、]+$/, "");

/** The one option that a reply in Slack's mrkdwn names, as people type it. */
function optionIn(mrkdwn: string, options: string[]): string | undefined {
  if (mrkdwn.length > LONGEST) return undefined;
  // Slack makes a link of an address that is typed.
  const typed = mrkdwn.replace(/<[a-z]+:[^<>|]*\|([^<>]*)>|<([a-z]+:[^<>|]*)>/g, "$1$2");
  for (const form of [(text: string) => text.trim(), folded, bare]) {
    const [match, ...others] = new Set(options.filter((option) => form(escapeMrkdwn(option)) === form(typed)));
    if (match !== undefined) return others.length === 0 && form(typed) ? match : undefined;
  }
  return undefined;
}

/** Where a question has options, only one of them answers it. */
export function judgeReply(mrkdwn: string, options: string[]): Pick<PersonReply, "kind" | "text"> {
  if (options.length === 0) return { kind: "answer" };
  const text = optionIn(mrkdwn, options);
  return text === undefined ? { kind: "remark" } : { kind: "answer", text };
}
