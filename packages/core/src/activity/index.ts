export { type LedgerEntry, type LedgerPage, listActivity, listLedger } from "./entries.ts";
export { type ExportFormat, exportLedger } from "./export.ts";
export { LEDGER_FILTERS, ledgerValues, type TypedFilters } from "./filters.ts";
export { type Overview, readOverview, type Step } from "./overview.ts";
export { countWaiting, meLevelOf, memberNamed, type NamedAgent } from "./people.ts";
export { exampleChannel, type NamedPlace } from "./places.ts";
export { listReaders } from "./readers.ts";
export type { Span } from "./spans.ts";
export { suggestNames } from "./suggest.ts";
