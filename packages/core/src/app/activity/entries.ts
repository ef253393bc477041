import { type LedgerRow, ledger } from "@belay/db";
import { eq, not } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { readFilters, type TypedFilters } from "./filters.ts";
import { peopleById } from "./people.ts";
import { type NamedPlace, ofUnknownKind, placeNamer } from "./places.ts";
import { type Found, searchLedger } from "./search.ts";
import { READS_ANSWER } from "./spans.ts";
import { withoutRefusedUndo } from "./undo-rules.ts";
import { type WriteFacts, writeFacts } from "./writes.ts";

const PAGE = 50;

/** A ledger row as one viewer may see it. */
export interface LedgerEntry extends LedgerRow, WriteFacts {
  member?: { name: string; slackUserId: string };
  approverName?: string;
  /** The member that a change was about. */
  subject?: { name: string; slackUserId: string };
  /** The channels that a change to a rule or a key was about. */
  about: string[];
  places: NamedPlace[];
}

export interface LedgerPage extends Omit<Found, "rows"> {
  entries: LedgerEntry[];
  /** More names are on their way from Slack. */
  naming: boolean;
}

const placesOf = ({ conversations, conversationKinds }: LedgerRow) =>
  conversations.map((id, index) => ({ id, kind: conversationKinds[index] ?? "unknown" }));

const subjectOf = ({ detail }: LedgerRow) => (typeof detail?.member === "string" ? detail.member : "");

function channelsOf({ detail }: LedgerRow): string[] {
  const named = detail?.where === "channel" ? [detail.whereValue] : detail?.channels;
  return Array.isArray(named) ? named : [];
}

export async function entriesOf(core: Core, actor: MemberOrOperator, rows: LedgerRow[], slackWaitMs?: number) {
  const writes = rows.filter(({ id, receiptId }) => id === receiptId).map(({ id }) => id);
  const memberIds = rows.flatMap((row) => [row.memberId ?? "", subjectOf(row)]);
  const approvers = rows.flatMap(({ approver }) => approver ?? []);
  const places = rows.flatMap((row) => [...placesOf(row), ...channelsOf(row).map(ofUnknownKind)]);
  const [people, namer, found] = await Promise.all([
    peopleById(core, actor, memberIds, approvers),
    placeNamer(core, actor, places, slackWaitMs),
    writeFacts(core, actor, writes),
  ]);
  const entries = rows.map(
    (row): LedgerEntry => ({
      ...row,
      ...found.get(row.id),
      member: people.get(row.memberId ?? ""),
      approverName: people.get(row.approver ?? "")?.name,
      subject: people.get(subjectOf(row)),
      about: channelsOf(row).map(namer.nameOrId),
      places: placesOf(row).map(namer.name),
    }),
  );
  return { entries, naming: namer.naming };
}

export async function listLedger(
  core: Core,
  actor: MemberOrOperator,
  typed: TypedFilters,
  cursor?: string,
): Promise<LedgerPage> {
  const { rows, ...paging } = await searchLedger(core, await readFilters(core, actor, typed), cursor, PAGE);
  return { ...paging, ...(await entriesOf(core, actor, rows)) };
}

/** A member's own part of the ledger, which needs no role. */
export async function listActivity(core: Core, actor: MemberOrOperator, cursor?: string): Promise<LedgerPage> {
  const own = {
    range: [eq(ledger.workspaceId, actor.workspace.id), not(READS_ANSWER)],
    ordered: [eq(ledger.memberId, actor.member?.id ?? "")],
  };
  const { rows, ...paging } = await searchLedger(core, own, cursor, PAGE);
  const { entries, naming } = await entriesOf(core, actor, rows);
  return { ...paging, naming, entries: await withoutRefusedUndo(core, actor, entries) };
}
