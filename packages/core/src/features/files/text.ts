const PART_BYTES = 256 * 1024;
const LONGEST_LINE = 4096;

/** Where a part starts: after a line break if one is near, and never within a character. */
function startOf(bytes: Buffer, part: number): number {
  let at = (part - 1) * PART_BYTES;
  if (at === 0) return 0;
  const lineEnd = bytes.subarray(at, at + LONGEST_LINE).indexOf("\n");
  if (lineEnd >= 0) return at + lineEnd + 1;
  for (let step = 0; step < 3 && ((bytes[at] ?? 0) & 0xc0) === 0x80; step++) at++;
  return at;
}

/** One part of a text file, counted from 1, so that reading a page costs the same however long the file is. */
export function textPart(bytes: Buffer, part: number): { text: string; last: boolean } {
  const end = startOf(bytes, part + 1);
  return { text: new TextDecoder().decode(bytes.subarray(startOf(bytes, part), end)), last: end >= bytes.length };
}
