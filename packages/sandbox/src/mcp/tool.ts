import { Call } from "../api/call.ts";
import { invoke } from "../api/web-api.ts";
import type { Rate } from "../faults/limits.ts";
import { type Json, record, string } from "../model/json.ts";

export interface Tool {
  name: string;
  description: string;
  /** A name that ends in `*` is required. */
  input: Record<string, Json>;
  /** The token needs one of these for the tool to be offered. */
  scopes: string[];
  /** Left out for a read. */
  writes?: { destructive?: boolean; idempotent?: boolean };
  /** Left out where the Web API method beneath it sets the limit. */
  rate?: Rate;
  meta?: Json;
  /** Text, where Slack's result shape is not known. */
  run(call: Call): Json | string;
}

export const text = (description: string): Json => ({ type: "string", description });
export const int = (description: string): Json => ({ type: "integer", description });
export const bool = (description: string): Json => ({ type: "boolean", description });
export const map = (description: string): Json => ({ type: "object", description });
export const oneOf = (values: string, description: string): Json => ({ ...text(description), enum: values.split(" ") });
export const listOf = (items: Json, description: string): Json => ({ type: "array", items, description });

export function object(input: Record<string, Json>): Json {
  const bare = (name: string) => name.replace("*", "");
  return {
    type: "object",
    properties: Object.fromEntries(Object.entries(input).map(([name, schema]) => [bare(name), schema])),
    required: Object.keys(input)
      .filter((name) => name.endsWith("*"))
      .map(bare),
  };
}

export const CURSOR = text("The cursor from the previous page.");
export const FORMAT = oneOf("detailed concise", "How much to show. The default is detailed.");
export const anyKind = (verb: string): string[] => ["channels", "groups", "im", "mpim"].map((k) => `${k}:${verb}`);

/** Calls the Web API method beneath a tool, as the same person. */
export const api = (call: Call, method: string, args: Json): Json => invoke(method, new Call(call.token, args, true));

export function paginationInfo(result: Json): string {
  const cursor = string(record(result.response_metadata).next_cursor);
  return cursor ? `There are more results. For the next page use cursor \`${cursor}\`` : "There are no more results.";
}
