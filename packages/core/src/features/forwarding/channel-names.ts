import type { Call } from "../../calls/contract/call.ts";
import type { Reply } from "../../calls/contract/tool.ts";
import { readRuleApplies } from "../../calls/results/filter.ts";

const LABELLED = /<#(\w+)\|[^<>\s]*>/g;

/** Under a read rule, takes the names out of the mentions of channels in an answer of Slack's MCP server. */
export async function withoutChannelNames(call: Call): Promise<(answer: Reply) => Reply> {
  if (!(await readRuleApplies(call))) return (answer) => answer;
  return (answer) => ({
    ...answer,
    content: answer.content.map((part) =>
      part.type === "text" ? { ...part, text: part.text.replace(LABELLED, "<#$1>") } : part,
    ),
  });
}
