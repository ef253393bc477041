import { z } from "zod";
import { badCursor } from "../../calls/conversations/fields.ts";

const selectionSchema = z.object({
  part: z.string().max(500).optional(),
  find: z.string().max(200).optional(),
  tail: z.number().int().min(1).optional(),
});
type Selection = z.output<typeof selectionSchema>;

/** What of a file is being read, and how far that has got. */
export interface Position {
  selection: Selection;
  section: number;
  offset: number;
}

/** A cursor holds the selection too, since an offset means nothing in another. */
export function cursorOf({ selection, section, offset }: Position): string {
  const json = JSON.stringify(selection);
  return `${section + 1}+${offset}${json === "{}" ? "" : `+${Buffer.from(json).toString("base64url")}`}`;
}

function selectionIn(encoded: string): Selection {
  try {
    return selectionSchema.parse(JSON.parse(Buffer.from(encoded, "base64url").toString() || "{}"));
  } catch {
    throw badCursor();
  }
}

export function positionOf({ cursor, part, find, tail }: Selection & { cursor?: string }): Position {
  if (cursor === undefined) return { selection: { part, find, tail }, section: 0, offset: 0 };
  const [, number, offset, encoded = ""] = /^(\d{1,6})\+(\d{1,10})(?:\+([\w-]+))?$/.exec(cursor) ?? [];
  const selection = selectionIn(encoded);
  const differs =
    (part && part !== selection.part) || (find && find !== selection.find) || (tail && tail !== selection.tail);
  if (!Number(number) || differs) throw badCursor();
  return { selection, section: Number(number) - 1, offset: Number(offset) };
}
