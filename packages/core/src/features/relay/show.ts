import { reveal } from "@belay/markdown";
import { maskPart, maskSecrets } from "../../policy/secrets/masks.ts";
import type { Permission, ShownField } from "./prompt.ts";

/** With its labels, this stays within what Slack takes in one message. */
const CARD_CHARACTERS = 8000;
const MOST_FIELDS = 12;
const NAME_CHARACTERS = 120;
const FOLDER_CHARACTERS = 500;
/** How `reveal` sums up a long run of invisible characters. */
const SUMMED_UP = /<U\+[\dA-F]+ (and \d+ more invisible|x\d+)>/;
/** These look like a space or like nothing, but a shell takes them for letters. */
const FALSE_SPACE = /(?! )[\p{Zs}\p{DI}\u2800]/gu;
/** Codex itself says this of a command that wants the network, and names the host. */
const NETWORK_ACCESS = /^network-access /;
/** For these, `description` is the model's own account of the call, which proves nothing about it. */
const SELF_DESCRIBED = ["Bash", "PowerShell", "apply_patch"];

const spell = (character: string) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;

const cut = (text: string, limit: number) => (text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text);

/** An agent's words, fit to be shown. They are masked before they are cut, so that no half of a secret is left. */
export const shown = (text: string, limit: number) => cut(reveal(maskSecrets(text)), limit);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Every field of a tool call, since any of them may change what it does. */
export function showPermission(tool: string, input: unknown, folder: string): Permission {
  let masked = false;
  let whole = isRecord(input) && tool !== "";
  /** A secret may be known only by the name before it. */
  function show(text: string, limit: number, name = ""): string {
    const named = name ? `${name}: ${text}` : text;
    const safe = maskPart(named, named.length - text.length, named.length);
    const visible = reveal(safe.replace(FALSE_SPACE, spell));
    masked ||= safe !== text;
    whole &&= visible.length <= limit && !SUMMED_UP.test(visible);
    return cut(visible, limit);
  }

  const entries = Object.entries(isRecord(input) ? input : {}).filter(
    ([name, value]) => name !== "description" || !SELF_DESCRIBED.includes(tool) || NETWORK_ACCESS.test(String(value)),
  );
  whole &&= entries.length <= MOST_FIELDS;
  let room = CARD_CHARACTERS;
  const fields = entries.slice(0, MOST_FIELDS).map(([name, value]): ShownField => {
    const text = show(typeof value === "string" ? value : JSON.stringify(value, null, 1), Math.max(room, 0), name);
    room -= text.length;
    return { name: show(name, NAME_CHARACTERS), text };
  });
  const place = { tool: show(tool, NAME_CHARACTERS), folder: show(folder, FOLDER_CHARACTERS) };
  return { type: "permission", ...place, fields, partial: masked ? "masked" : whole ? undefined : "cut" };
}
