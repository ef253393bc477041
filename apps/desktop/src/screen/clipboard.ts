import clipboard from "clipboardy";
import { Refusal } from "../refusal.ts";
import { runCommand } from "./system.ts";

export async function hasNonTextContent(): Promise<boolean> {
  if (process.platform === "darwin") return clipboard.hasImages();
  if (process.platform === "win32") {
    const script = "[bool]((Get-Clipboard -Format Image) -or (Get-Clipboard -Format FileDropList))";
    return (await runCommand("powershell", "-NoProfile", "-Command", script)).includes("True");
  }
  const targets = await runCommand("xclip", "-selection", "clipboard", "-out", "-target", "TARGETS").catch((error) => {
    if (error instanceof Refusal) throw error;
    return ""; // Nobody owns the clipboard.
  });
  return isNonText(targets.split("\n"));
}

/** Editors offer formatted text under `application/` types of their own, so those count only where no text is offered. */
export function isNonText(targets: string[]): boolean {
  const offers = (pattern: RegExp) => targets.some((target) => pattern.test(target));
  if (offers(/^(image|audio|video)\/|uri-list/)) return true;
  return offers(/^application\//) && !offers(/^text\/|STRING$|rich-text/);
}

/** Puts `text` on the clipboard while `use` runs, then restores it. Only plain text can be restored. */
export async function withClipboard<T>(text: string, use: () => Promise<T>): Promise<T> {
  const [saved, nonText] = await Promise.all([clipboard.read(), hasNonTextContent()]);
  if (nonText)
    throw new Refusal("The clipboard holds a picture or files, which pasting would lose. Copy some text first.");
  await clipboard.write(text);
  try {
    // If the write failed, the user's own clipboard would be pasted.
    if ((await clipboard.read()) !== text) throw new Refusal("Another program changed the clipboard. Try again.");
    return await use();
  } finally {
    // What the user copied in the meantime is newer than what was saved.
    if ((await clipboard.read()) === text) await clipboard.write(saved);
  }
}
