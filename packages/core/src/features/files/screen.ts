import { Problem } from "../../platform/errors/problem.ts";
import { findSecrets, isCredential, LONGEST_SECRET } from "../../policy/secrets/secrets.ts";

export const UPLOAD_MB = 25;

/** A file's name without its folders. Hidden files and those in hidden folders are where secrets live. */
export function screenName(path: string): string {
  const parts = path.split(/[\\/]/);
  const name = parts.at(-1) ?? "";
  if (parts.some((part) => /^\.(?!\.?$)/.test(part)) || /^\.*$/.test(name)) {
    throw new Problem(
      "hidden_file",
      "Belay does not upload hidden files, such as .env, or from hidden folders.",
      "filename",
    );
  }
  return name;
}

export function screenSize(bytes: number): void {
  if (bytes === 0) throw new Problem("empty_file", "That file is empty, and Slack takes no empty file.");
  if (bytes > UPLOAD_MB * 1024 * 1024) {
    throw new Problem("too_large", `That file is over the limit of ${UPLOAD_MB} MB. Share a link to it instead.`);
  }
}

/** Looks through a file as it passes. It throws at a Slack token or a private key, and notes lesser secrets. */
export class ContentScreen {
  secret = false;
  #tail = "";

  add(chunk: Uint8Array): void {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength).toString("latin1");
    // In UTF-16, which Windows often writes, every other byte of a secret is zero.
    const text = this.#tail + bytes.replace(/\0+/g, (zeros) => (zeros.length > 1 ? " " : ""));
    this.#tail = text.slice(-LONGEST_SECRET);
    const secrets = findSecrets(text);
    if (secrets.some(isCredential)) {
      throw new Problem(
        "credential",
        "That file holds a Slack token or a private key, so it was not uploaded. Take that out.",
      );
    }
    this.secret ||= secrets.length > 0;
  }
}
