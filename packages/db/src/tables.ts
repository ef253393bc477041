import { getTableName, is } from "drizzle-orm";
import { getTableConfig, type PgColumn, PgTable } from "drizzle-orm/pg-core";
import * as schema from "./schema/index.ts";

interface TableInfo {
  table: PgTable;
  name: string;
  columns: PgColumn[];
  sealed: PgColumn[];
  /** It is part of the index, which Belay can make again from Slack, and which no export holds. */
  derived: boolean;
}

/** Every table of the schema, each after those that it refers to. */
export function allTables(): TableInfo[] {
  const ordered = new Set<PgTable>();
  function add(table: PgTable) {
    for (const key of getTableConfig(table).foreignKeys) {
      const { foreignTable } = key.reference();
      if (foreignTable !== table) add(foreignTable);
    }
    ordered.add(table);
  }
  for (const value of Object.values<unknown>(schema)) if (is(value, PgTable)) add(value);
  return [...ordered].map((table) => {
    const { columns } = getTableConfig(table);
    const sealed = columns.filter(({ name }) => name.endsWith(schema.SEALED_SUFFIX));
    const name = getTableName(table);
    return { table, name, columns, sealed, derived: name.startsWith("index_") };
  });
}
