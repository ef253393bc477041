export * from "./schema/index.ts";
export type { Bus, Database, Db } from "./types.ts";
