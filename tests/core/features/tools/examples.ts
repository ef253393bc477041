import { hash } from "node:crypto";
import type { Message, Workspace } from "@belay/sandbox";
import { NOW } from "./scene.ts";

/**
 * Gives a function that swaps each random ID for a fixed one of the same form. An ID's replacement comes from its name
 * in the workspace, or else from the example that first showed it, so that a new example changes no other.
 */
export function idFixer(team: Workspace) {
  const fixed = new Map<string, string>();
  return (example: string, text: string) => {
    let unnamed = 0;
    function digest(id: string) {
      const named = [team, ...team.people, ...team.channels.values(), ...team.groups, ...team.files];
      return hash("sha256", named.find((each) => each.id === id)?.name ?? `${example} ${unnamed++}`);
    }
    const swap = (make: (id: string) => string) => (id: string) => fixed.get(id) ?? fixed.set(id, make(id)).get(id);
    const slackId = (id: string) =>
      id.slice(0, 2) +
      BigInt(`0x${digest(id)}`)
        .toString(36)
        .slice(-9)
        .toUpperCase();
    const belayId = (id: string) => id.slice(0, 4) + NOW.toString(36) + digest(id).slice(0, 20);
    return text
      .replace(/\b[A-Z]0[0-9A-Z]{9}\b/g, swap(slackId))
      .replace(/\b(?:rcp|tkt)_[0-9a-z]{28}\b/g, swap(belayId));
  };
}

function linesOf(node): string {
  const joined = (nodes, separator: string) => nodes.map(linesOf).join(separator);
  switch (node.type) {
    case "text":
    case "plain_text":
    case "mrkdwn":
    case "markdown":
      return node.text;
    case "link":
      return node.text ?? node.url;
    case "button":
      return `[ ${node.text.text} ]`;
    case "header":
    case "section":
      return joined(node.fields ?? [node.text], "\n");
    case "actions":
    case "context":
      return joined(node.elements, " ");
    case "rich_text":
      return joined(node.elements, "\n");
    case "rich_text_section":
      return joined(node.elements, "");
    case "rich_text_quote":
      return joined(node.elements, "").replace(/^/gm, "> ");
    case "rich_text_preformatted":
      return joined(node.elements, "").replace(/^/gm, "│ ");
    default:
      throw new Error(`A card has a ${node.type}. Say in linesOf how a person sees it.`);
  }
}

/** A card as Slack shows it: with names for mentions, a bar beside boxed text, and long lines wrapped. */
export function asRead(card: Message): string {
  return card.json.blocks
    .map(linesOf)
    .join("\n")
    .replace(/<@(\w+)>/g, (_, id) => `@${card.channel.workspace.people.find((person) => person.id === id).name}`)
    .replace(/(?=.{101})(.{1,100}) /g, "$1\n");
}

const MARKED_BLOCK = /^<!-- example: (\S+) -->\n.*?^<!-- end -->$/gms;

/** A page with each of its marked blocks filled from the example that it names. */
export function withExamples(page: string, examples: Map<string, string>): string {
  return page.replace(MARKED_BLOCK, (_, name) => {
    const example = examples.get(name);
    if (!example) throw new Error(`No example is named ${name}. There are: ${[...examples.keys()].join(", ")}`);
    const fence = example.includes("```") ? "````" : "```";
    return `<!-- example: ${name} -->\n${fence}text\n${example}${fence}\n<!-- end -->`;
  });
}
