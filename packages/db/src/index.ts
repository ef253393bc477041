export { FolderHeld, reachHolder } from "./embedded/folder-lock.ts";
export { DatabaseProblem, databaseIsDown } from "./faults.ts";
export { appliedHashes, migrate, migrationHashes, rewind } from "./migrate.ts";
export { openEmbedded, openPostgres } from "./open.ts";
export * from "./schema/index.ts";
export { allTables } from "./tables.ts";
export type { Bus, Database, Db } from "./types.ts";
