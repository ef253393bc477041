import type { SlackMessage } from "@belay/markdown";
import type { Answer, Prompt } from "./prompt.ts";

const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** Slack makes a link of whatever resembles an address, such as `main.py`. That is undone, and nothing else is changed. */
function unlink(_: string, url: string, label?: string): string {
  if (!label) return url;
  return url.replace(/^(https?:\/\/|mailto:|tel:)/, "") === label || url === label ? label : `${label} (${url})`;
}

/** A message as it was typed. */
export const wordsOf = ({ text = "" }: SlackMessage) =>
  text
    .replace(/<([a-z]+:[^<>|]*)(?:\|([^<>]*))?>/g, unlink)
    .replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? entity)
    .trim();

/** Words as an answer. Under a question, the numbers on its card stand for its options. */
export function answerIn(prompt: Prompt, words: string): Answer {
  if (prompt.type !== "question") return { words };
  const named = prompt.options.findIndex(({ label }) => label.toLowerCase() === words.toLowerCase());
  if (named >= 0) return { options: [named] };
  const parts = words.split(/(?:[\s,;+&]|\band\b)+/i).filter(Boolean);
  const options = [...new Set(parts.map((part) => (/^\d+\.?$/.test(part) ? Number(part) - 1 : -1)))];
  const fits = options.length === 1 || (prompt.several && options.length > 1);
  return fits && options.every((index) => prompt.options[index]) ? { options } : { words };
}

/** What "away on" or "away off", in a DM with the bot, asks for. */
export function awayCommand(conversation: string, { text = "" }: SlackMessage): "on" | "off" | undefined {
  const word = conversation.startsWith("D") ? /^away\s+(on|off)[.!]?$/i.exec(text.trim())?.[1] : undefined;
  return word?.toLowerCase() as "on" | "off" | undefined;
}
