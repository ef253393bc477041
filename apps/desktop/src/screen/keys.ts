import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";

export type Chord = { key: string; held: string[] };

/** Slack's shortcuts use Cmd on macOS where they use Ctrl elsewhere. */
export const COMMAND = process.platform === "darwin" ? "Meta" : "Ctrl";

const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const MOVES = ["Tab", "F6", "Home", "End", "PageUp", "PageDown", ...ARROWS];
const NAMED = ["Enter", "Space", "Escape", "Backspace", "Delete", ...MOVES];
const SPELLINGS: Record<string, string> = { esc: "escape", return: "enter", del: "delete" };
const MODIFIERS: Record<string, string> = {
  ...{ ctrl: COMMAND, control: COMMAND, cmd: COMMAND, command: COMMAND },
  ...{ alt: "Alt", option: "Alt", shift: "Shift" },
};

/** Reads `Enter`, `ctrl+k`, or Terminator's `{Ctrl}k`. */
export function parseChord(source: string): Chord {
  const parts = source
    .replace(/\{(\w+)\}\+?(?=.)/g, "$1+")
    .replace(/\{(\w+)\}/, "$1")
    .split(/\+(?=.)/)
    .map((part) => part.trim());
  const last = parts.pop() ?? "";
  const word = SPELLINGS[last.toLowerCase()] ?? last.toLowerCase();
  const named = NAMED.find((each) => [word, `arrow${word}`].includes(each.toLowerCase()));
  const held = parts.map((part) => MODIFIERS[part.toLowerCase()]);
  if (parts.length === 0 && /^[A-Z]$/.test(last)) held.push("Shift");
  const key = named ?? (/^[!-~]$/.test(last) ? word : undefined);
  if (key && held.every((each) => typeof each === "string")) return { key, held: [...new Set(held)].sort() };
  const known = `one character or ${NAMED.join(", ")}, after any of Ctrl+, Alt+ and Shift+`;
  throw new Refusal(`${quote(source)} is not a key that can be pressed. Give ${known}.`);
}

/** A shortcut could reach the system, the clipboard, a file or the developer tools, so only listed ones are pressed. */
export function assertAllowedShortcut(chord: Chord, shortcuts: string[]): void {
  const spell = ({ key, held }: Chord) => [...held, key].join("+");
  const plain = chord.held.every((each) => each === "Shift");
  if (plain || shortcuts.some((each) => spell(parseChord(each)) === spell(chord))) return;
  throw new Refusal(`${spell(chord)} is not among the profile's shortcuts: ${shortcuts.join(" ")}`);
}
