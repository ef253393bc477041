import { gunzipSync } from "node:zlib";
import { parseTar } from "nanotar";
import { unpacksTooLarge } from "../error.ts";
import { LIMITS, MB } from "../limits.ts";
import { counted, pick, quoted } from "../select/part.ts";
import type { Content, OpenInner, Reader } from "../types.ts";
import { type Member, zipMembers } from "./zip.ts";

export async function openMember(members: Member[], part: string, noun: string, openInner: OpenInner) {
  const { item, rest } = pick(members, part, noun);
  const content = await openInner({ name: item.name, bytes: await item.read(), part: rest });
  return { ...content, notes: [`Opened ${quoted(item.name)}`, ...content.notes] };
}

async function readArchive(members: Member[], part: string | undefined, openInner: OpenInner): Promise<Content> {
  if (part !== undefined) return openMember(members, part, "file in it", openInner);
  return {
    sections: [{ text: members.map(({ name, size }) => `${name} (${counted(size, "byte")})`).join("\n") }],
    notes: [`The list of an archive's ${counted(members.length, "file")}. Give a name as "part" to read or search one`],
  };
}

export const readZip: Reader = async ({ bytes, part }, openInner) =>
  readArchive(await zipMembers(bytes), part, openInner);

export const readTar: Reader = ({ bytes, part }, openInner) => {
  // A copy, since nanotar reads from the start of the buffer that the bytes are a view of.
  const members = parseTar(new Uint8Array(bytes))
    .filter(({ type }) => type === "file")
    .map(({ name, size, data }) => ({ name, size, read: () => data ?? new Uint8Array() }));
  return readArchive(members, part, openInner);
};

export const readGzip: Reader = ({ name, bytes, part }, openInner) => {
  let unpacked: Buffer;
  try {
    unpacked = gunzipSync(bytes, { maxOutputLength: LIMITS.unpackedMb * MB });
  } catch (error) {
    throw error instanceof RangeError ? unpacksTooLarge() : error;
  }
  return openInner({ name: name.replace(/\.gz$/i, "").replace(/\.tgz$/i, ".tar"), bytes: unpacked, part });
};
