import { reveal } from "@belay/markdown";
import { cut } from "../../calls/conversations/blocks.ts";
import { maskPart, maskSecrets } from "../../policy/secrets/masks.ts";
import type { Hook } from "./arguments.ts";
import type { Permission, Prompt, Question, ShownField } from "./prompt.ts";

/** With its labels, this stays within what Slack takes in one message. */
const CARD_CHARACTERS = 8000;
/** A block of plain text holds 3,000. */
const BLOCK_CHARACTERS = 2900;
const MOST_FIELDS = 12;
const NAME_CHARACTERS = 120;
const FOLDER_CHARACTERS = 500;
/** How `reveal` sums up a long run of invisible characters. */
const SUMMED_UP = /<U\+[\dA-F]+ (and \d+ more invisible|x\d+)>/;
/** These look like a space or like nothing, but a shell takes them for letters. */
const FALSE_SPACE = /(?! )[\p{Zs}\p{DI}\u2800]/gu;
/** Codex says this of a command that wants the network, and names the host. The model can write the same. */
const NETWORK_ACCESS = /^network-access /;
const CODEX_WITH_FOLDERS = "0.177.4";
/** For these, `description` is the model's own account of the call, which proves nothing about it. */
const SELF_DESCRIBED = ["Bash", "PowerShell", "apply_patch"];

const spell = (character: string) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;

/** An agent's words, fit to be shown. They are masked before they are cut, so that no half of a secret is left. */
export const shown = (text: string, limit: number) => cut(reveal(maskSecrets(text)), limit);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The parts of one card, which share its room. It notes whether any of them was masked or cut. */
class CardText {
  #room = CARD_CHARACTERS;
  #masked = false;
  #cut = false;

  get partial(): Prompt["partial"] {
    return this.#masked ? "masked" : this.#cut ? "cut" : undefined;
  }

  leaveOut(): void {
    this.#cut = true;
  }

  /** Text that has room of its own. A secret may be known only by the `name` before it. */
  label(text: string, limit: number, { name = "", code = true } = {}): string {
    const named = name ? `${name}: ${text}` : text;
    const safe = maskPart(named, named.length - text.length, named.length);
    const visible = reveal(code ? safe.replace(FALSE_SPACE, spell) : safe);
    this.#masked ||= safe !== text;
    this.#cut ||= visible.length > limit || SUMMED_UP.test(visible);
    return cut(visible, limit);
  }

  /** Text that takes from the shared room. */
  body(text: string, limit: number, how: { name?: string; code?: boolean }): string {
    const visible = this.label(text, Math.max(Math.min(limit, this.#room), 0), how);
    this.#room -= visible.length;
    return visible;
  }
}

/**
 * Codex lets the model choose a folder for each call. For a patch it reports the session's folder all the same, and
 * versions before the one that was tested may do so for a command too.
 */
function reportsTrueFolder({ client, tool, userAgent = "" }: Hook): boolean {
  if (client !== "codex") return true;
  const version = /^codex[\w-]*\/(\d+\.\d+\.\d+)/.exec(userAgent)?.[1] ?? "0";
  return tool === "Bash" && version.localeCompare(CODEX_WITH_FOLDERS, "en", { numeric: true }) >= 0;
}

/** Every field of a tool call, since any of them may change what it does. */
export function showPermission(hook: Hook): Permission & Pick<Prompt, "partial"> {
  const { client, tool, input } = hook;
  const card = new CardText();
  const all = isRecord(input) ? input : {};
  const described = SELF_DESCRIBED.includes(tool);
  const networkNote = described && client === "codex" && NETWORK_ACCESS.test(String(all.description));
  const entries = Object.entries(all).filter(([name]) => !described || name !== "description");
  if (networkNote) entries.push(["Unverified note", all.description]);
  if (!isRecord(input) || tool === "" || entries.length > MOST_FIELDS) card.leaveOut();
  const fields = entries.slice(0, MOST_FIELDS).map(
    ([name, value]): ShownField => ({
      name: card.label(name, NAME_CHARACTERS),
      text: card.body(typeof value === "string" ? value : JSON.stringify(value, null, 1), CARD_CHARACTERS, { name }),
    }),
  );
  const folder = reportsTrueFolder(hook) ? card.label(hook.folder, FOLDER_CHARACTERS) : undefined;
  const name = card.label(tool, NAME_CHARACTERS);
  return { type: "permission", tool: name, folder, fields, networkNote, partial: card.partial };
}

/** A question with its options, each of which fits in one block with its description. */
export function showQuestion({ text, options, several }: Omit<Question, "type">): Question & Pick<Prompt, "partial"> {
  const card = new CardText();
  const prose = (words: string, limit: number) => card.body(words, limit, { code: false });
  return {
    type: "question",
    text: prose(text, BLOCK_CHARACTERS),
    options: options.map((option) => {
      const label = prose(option.label, BLOCK_CHARACTERS);
      return { label, description: prose(option.description, BLOCK_CHARACTERS - label.length) };
    }),
    several,
    partial: card.partial,
  };
}
