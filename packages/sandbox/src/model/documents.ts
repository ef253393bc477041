import type { Json } from "./json.ts";
import type { Person } from "./person.ts";

/** Canvases and lists are never shared here, so only their owners reach them. */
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
  /** Each has `key`, `name` and `type`. */
  columns: Json[];
  /** Cells by column key, by record ID. */
  records: Map<string, Json>;
}
