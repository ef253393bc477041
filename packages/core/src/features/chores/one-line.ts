import { escapeMrkdwn } from "@belay/markdown";
import { Problem } from "../../platform/errors/problem.ts";

/** Plain text for a status or a topic, on one line and within Slack's limit once it is escaped. */
export function oneLine(field: string, typed: string, limit: number): string {
  const text = typed.trim().replace(/\s+/g, " ");
  const { length } = escapeMrkdwn(text);
  if (length <= limit) return text;
  throw new Problem(
    "too_long",
    `"${field}" counts as ${length} characters, and the limit is ${limit}. Shorten it.`,
    field,
  );
}
