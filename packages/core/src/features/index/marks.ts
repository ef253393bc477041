import { indexMarks } from "@belay/db";
import { eq, lte } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";

export type Mark = typeof indexMarks.$inferSelect;

export async function markOf(core: Core, connectionId: string): Promise<Mark | undefined> {
  const [mark] = await core.db.select().from(indexMarks).where(eq(indexMarks.connectionId, connectionId));
  return mark;
}

/** A catch-up that began earlier, and is finished later, does not move the mark back. */
export async function moveMark(core: Core, mark: Mark): Promise<void> {
  const setWhere = lte(indexMarks.until, mark.until);
  await core.db
    .insert(indexMarks)
    .values(mark)
    .onConflictDoUpdate({ target: indexMarks.connectionId, set: mark, setWhere });
}

/** Whatever comes in from now on has a later place in the order of intake than this. */
export async function placeInIntake(core: Core): Promise<number> {
  const [row] = await core.query<{ seq: string }>("select nextval('index_messages_seq_seq')::text as seq", []);
  return Number(row?.seq);
}
