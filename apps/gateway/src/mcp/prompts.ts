import { type AgentConnection, offeredTools } from "@belay/core";
import {
  type GetPromptResult,
  type ListPromptsResult,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";

const thread = { name: "thread", description: "A link to any message of the thread", required: true };

const PROMPTS = [
  {
    name: "catch_up",
    title: "Catch up on Slack",
    description: "What needs me? Mentions and DMs, with what I have said to them.",
    arguments: [{ name: "since", description: "Such as 2h, yesterday or last. A day by default", required: false }],
    needs: "slack_catch_up",
    text: ({ since }: Record<string, string>) =>
      `Call slack_catch_up with since ${JSON.stringify(since || "24h")}. Tell me what needs me, most urgent first: who ` +
      "wants what, with a link. Under [You responded], count as open whatever my response did not settle. Say what was " +
      "not covered. Send nothing.",
  },
  {
    name: "standup",
    title: "Write my standup",
    description: "What I did, what is next and what blocks me, from my own messages.",
    arguments: [{ name: "since", description: "Such as yesterday or Friday. Yesterday by default", required: false }],
    needs: "slack_catch_up",
    text: ({ since }: Record<string, string>) =>
      `Call slack_catch_up with mine: true and since ${JSON.stringify(since || "yesterday")}, following any cursor. Draft my ` +
      "standup in my voice: what I did, what I said I would do next, and what I am waiting for. Use only what the " +
      "messages show. Send nothing.",
  },
  {
    name: "open_loops",
    title: "Find my open loops",
    description: "What I promised, and who owes me an answer.",
    arguments: [{ name: "since", description: "Such as 3d or 2w. A week by default", required: false }],
    needs: "slack_catch_up",
    text: ({ since }: Record<string, string>) =>
      `Call slack_catch_up with mine: true and since ${JSON.stringify(since || "7d")}, following any cursor. List, with links, ` +
      "what I promised and have not been seen to deliver, and my questions that what followed did not answer. Say " +
      "what was not covered. Send nothing.",
  },
  {
    name: "summarise_thread",
    title: "Summarise a thread",
    description: "The decisions, open questions and owners in a thread.",
    arguments: [thread],
    needs: "slack_read_thread",
    text: (args: Record<string, string>) =>
      `Read the whole thread at ${JSON.stringify(args.thread)} with slack_read_thread, following any cursor. Give me its ` +
      "point in a sentence, then what was decided, what is still open, and who owes what. Send nothing.",
  },
  {
    name: "draft_reply",
    title: "Draft a reply",
    description: "A reply to a thread, for you to look over before it is sent.",
    arguments: [thread, { name: "gist", description: "What you want to say", required: false }],
    needs: "slack_read_thread",
    text: (args: Record<string, string>) =>
      `Read the thread at ${JSON.stringify(args.thread)} with slack_read_thread, and draft a short reply in my voice` +
      `${args.gist ? ` that says: ${JSON.stringify(args.gist)}` : ""}. Show me the draft, and leave it in Slack with ` +
      "slack_reply_thread and draft: true if you can act as me. Send it only once I say so, exactly as I approved it.",
  },
];

export function listPrompts(agent: AgentConnection): ListPromptsResult {
  const offered = offeredTools(agent).map((tool) => tool.name);
  return {
    prompts: PROMPTS.filter(({ needs }) => offered.includes(needs)).map(({ needs, text, ...prompt }) => prompt),
  };
}

export function getPrompt(name: string, args: Record<string, string> = {}): GetPromptResult {
  const prompt = PROMPTS.find((candidate) => candidate.name === name);
  if (!prompt)
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, "There is no prompt of that name. See prompts/list.");
  const missing = prompt.arguments.find((argument) => argument.required && !args[argument.name]?.trim());
  if (missing)
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Give "${missing.name}": ${missing.description}.`);
  return {
    description: prompt.description,
    messages: [{ role: "user", content: { type: "text", text: prompt.text(args) } }],
  };
}
