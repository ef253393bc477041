import { find, tail } from "@belay/files";
import { z } from "zod";
import { readTool } from "../../calls/contract/tool.ts";
import { as, cursor, limit, word } from "../../calls/conversations/fields.ts";
import { FILE_MB } from "../files/download.ts";
import { fetchFileInfo, fileReach, findFile, requireFile } from "../files/info.ts";
import { loadFile } from "../files/load.ts";
import { positionOf } from "../files/position.ts";
import { showFile } from "../files/show.ts";

/** About what one result holds of a log. */
const TAIL_CHARACTERS = 14_000;

export const readFileTool = readTool({
  name: "slack_read_file",
  title: "Read a file",
  description:
    `Read a file by ID or link: text, image, PDF, Office, email, archive, canvas, list, voice clip. Max ${FILE_MB} MB. ` +
    "find: only lines with these words. tail: last N lines. part: a sheet, range (2-5) or file in an archive.",
  input: z.object({ file: word, find: word.max(200).optional(), tail: limit, part: word.optional(), cursor, as }),
  identities: ["bot", "me"],
  scopes: ["files:read"],
  async resolve(call, args) {
    const position = positionOf(args);
    const { file, conversations } = await fetchFileInfo(call, await findFile(call, args.file));
    await requireFile(call, conversations);
    return { file, conversations, position, later: args.cursor !== undefined };
  },
  reach: ({ conversations }) => fileReach(conversations),
  async run(call, { file, position: { selection }, later }) {
    const loaded = await loadFile(call, file, selection.part, later);
    let { content } = loaded;
    if (selection.find) content = await find(content, selection.find, selection.tail);
    else if (selection.tail) content = await tail(content, selection.tail, TAIL_CHARACTERS);
    return { items: [], loaded: { ...loaded, content } };
  },
  render: (call, { file, position }, { loaded }) => showFile(call, file, loaded, position),
});
