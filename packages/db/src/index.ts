export { FolderHeld, reachHolder } from "./embedded/folder-lock.ts";
export { DatabaseProblem, databaseIsDown } from "./faults.ts";
export { appliedHashes, migrationHashes } from "./migrate.ts";
export { openEmbedded, openPostgres } from "./open.ts";
export * from "./schema/index.ts";
export { allTables, type TableInfo } from "./tables.ts";
export type { Bus, Database, Db } from "./types.ts";
