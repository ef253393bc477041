import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import { checkUnpacked } from "../error.ts";

const UTF8_FLAG = 0x800;

export interface Member {
  name: string;
  size: number;
  read(): Promise<Uint8Array> | Uint8Array;
}

/** The files in a zip. Reading one fails as soon as it outgrows the size that it declared. */
export async function zipMembers(bytes: Uint8Array): Promise<Member[]> {
  // Names are only shown, so those that would be unsafe to unpack to disk need no refusal.
  const zip = await yauzl.fromBufferPromise(Buffer.from(bytes), { decodeStrings: false });
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    // macOS writes names in UTF-8 without the flag that says so.
    const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0);
    const name = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
    const read = async () => {
      checkUnpacked(entry.uncompressedSize);
      return buffer(await zip.openReadStreamPromise(entry));
    };
    if (!name.endsWith("/")) members.push({ name, size: entry.uncompressedSize, read });
  }
  return members;
}
