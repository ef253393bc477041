import type { Json } from "./json.ts";
import type { Person } from "./person.ts";

/** One that is shared is also a file, of the same ID. Any other is reached only by its owner. */
export interface Canvas {
  id: string;
  owner: Person;
  title: string;
  sections: { id: string; markdown: string }[];
}

export interface List {
  id: string;
  owner: Person;
  name: string;
  description: string;
  /** Each has `key`, `name` and `type`, and perhaps `options`. */
  columns: Json[];
  /** Cells by column key, by record ID. */
  records: Map<string, Json>;
}
