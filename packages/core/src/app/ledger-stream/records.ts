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
  /** The Slack ID of the member that a change was about. */
  subjectSlackUser: string | null;
}

/** An answer that the same request would get again. */
export interface SinkRefusal {
  status: number;
  /** For a partial success, how many of the records were not taken. The collector does not say which. */
  rejected?: number;
}

/** Resolves with nothing once the records have all been taken. It rejects when they are worth offering again. */
export type Sink = (records: StreamRecord[]) => Promise<SinkRefusal | undefined>;

export type QueuedVersion = typeof ledgerOutbox.$inferSelect;

const COLUMNS = Object.entries(getTableColumns(ledger));

export function recordOf({ row, changedAt }: QueuedVersion): StreamRecord {
  return {
    ...Object.fromEntries(COLUMNS.map(([field, { name }]) => [field, row[name] ?? null])),
    at: new Date(String(row.at)).toISOString(),
    changedAt: new Date(changedAt).toISOString(),
    workspace: row.workspace,
    slackUser: row.slack_user,
    subjectSlackUser: row.subject_slack_user ?? null,
  } as StreamRecord;
}
