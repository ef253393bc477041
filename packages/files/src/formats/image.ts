import { FileError } from "../error.ts";
import { LIMITS, MB } from "../limits.ts";
import type { Content, Source } from "../types.ts";

/** A model refuses a whole request over an image whose type is misstated, so the type comes from the first bytes. */
const SIGNATURES = {
  "image/png": /^.PNG/,
  "image/jpeg": /^\xFF\xD8/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF.{4}WEBP/s,
};

export function readImage({ bytes }: Source): Content {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const [mimeType] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (!mimeType) throw new FileError("binary_file", "That is not a PNG, JPEG, GIF or WebP image. Open it in Slack.");
  if (bytes.length > LIMITS.imageMb * MB) {
    throw new FileError("too_large", `That image is over the limit of ${LIMITS.imageMb} MB. Open it in Slack.`);
  }
  return { sections: [{ text: "", image: { mimeType, bytes } }], notes: [] };
}
