import { ledger } from "@belay/db";
import { sql } from "drizzle-orm";
import type { Core } from "../core/core.ts";
import type { Entry } from "./commit.ts";

/** Writes a row that stands for several calls, or adds them to its count if some replica has written it. */
export async function addToTally(core: Core, entry: Entry, calls: number): Promise<void> {
  const sum = sql`jsonb_build_object('calls', (${ledger.detail}->>'calls')::int + ${calls}::int)`;
  await core.db
    .insert(ledger)
    .values({ ...entry, detail: { calls } })
    .onConflictDoUpdate({ target: ledger.id, set: { detail: sum } });
}
