import clipboard from "clipboardy";
import { Refusal } from "../refusal.ts";
import { ask } from "./system.ts";

export async function holdsMoreThanText(): Promise<boolean> {
  if (process.platform === "darwin") return clipboard.hasImages();
  if (process.platform === "win32") {
    const script = "[bool]((Get-Clipboard -Format Image) -or (Get-Clipboard -Format FileDropList))";
    return (await ask("powershell", "-NoProfile", "-Command", script)).includes("True");
  }
  const targets = await ask("xclip", "-selection", "clipboard", "-out", "-target", "TARGETS").catch((error) => {
    if (error instanceof Refusal) throw error;
    return ""; // Nobody owns the clipboard.
  });
  return /^(image|application|audio|video)\/|uri-list/m.test(targets);
}

/** Lends the clipboard to `use`, holding `text`, and gives it back. Only text can be put back. */
export async function withClipboard<T>(text: string, use: () => Promise<T>): Promise<T> {
  const [saved, more] = await Promise.all([clipboard.read(), holdsMoreThanText()]);
  if (more)
    throw new Refusal("The clipboard holds a picture or files, which pasting would lose. Copy some text first.");
  await clipboard.write(text);
  try {
    // If the write did not take, the user's own clipboard would be pasted.
    if ((await clipboard.read()) !== text) throw new Refusal("Another program changed the clipboard. Try again.");
    return await use();
  } finally {
    // What the user copied in the meantime is newer than what was saved.
    if ((await clipboard.read()) === text) await clipboard.write(saved);
  }
}
