import { findSecrets } from "./secrets.ts";

/** More than the longest private key. */
const CONTEXT = 16_384;

function mask(text: string, start: number, end: number, after: (secret: string) => string): string {
  const from = Math.max(0, start - CONTEXT);
  let shown = "";
  let at = start;
  for (const secret of findSecrets(text.slice(from, end + CONTEXT))) {
    const [first, last] = [Math.max(start, from + secret.start), Math.min(end, from + secret.end)];
    if (first >= last) continue;
    shown += `${text.slice(at, first)}[secret masked: ${secret.kind}]${after(text.slice(first, last))}`;
    at = last;
  }
  return shown + text.slice(at, end);
}

/** A text with a mask in place of each secret. */
export const maskSecrets = (text: string): string => mask(text, 0, text.length, () => "");

/** Part of a file, with its lines still at their numbers. A secret that crosses an end of the part is masked too. */
export const maskPart = (text: string, start: number, end: number): string =>
  mask(text, start, end, (secret) => secret.replace(/[^\n]+/g, ""));

/** Whether a text holds a mask, as it was shown or with its brackets escaped. */
export const holdsMask = (text: string): boolean => /\[secret masked: [\w ]{1,30}\\?\]/i.test(text);
