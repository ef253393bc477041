import { type LedgerRow, ledger, type ledgerOutbox } from "@belay/db";
import { getTableColumns } from "drizzle-orm";

/** One version of a ledger row, as it is streamed. */
export interface StreamRecord extends Omit<LedgerRow, "at"> {
  version: number;
  at: string;
  changedAt: string;
  /** The slug. */
  workspace: string;
  slackUser: string | null;
}

/** Resolves once the records have been taken. If it rejects, they are all offered again. */
export type Sink = (records: StreamRecord[]) => Promise<void>;

const COLUMNS = Object.entries(getTableColumns(ledger));

export function recordOf({ row, changedAt }: typeof ledgerOutbox.$inferSelect): StreamRecord {
  return {
    ...Object.fromEntries(COLUMNS.map(([field, { name }]) => [field, row[name] ?? null])),
    at: new Date(String(row.at)).toISOString(),
    changedAt: new Date(changedAt).toISOString(),
    workspace: row.workspace,
    slackUser: row.slack_user,
  } as StreamRecord;
}
