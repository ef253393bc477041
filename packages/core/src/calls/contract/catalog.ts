import { receipts } from "@belay/db";
import type { SQL } from "drizzle-orm";
import { inArray } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { dependency } from "../../platform/core/dependency.ts";
import type { AnyWriteTool, Tool } from "./tool.ts";

export const toolCatalog = dependency<Tool[]>("tool catalog");

/** For a ticket or a receipt, which name the tool that made them. */
export function writeToolNamed(core: Core, name: string): AnyWriteTool {
  const tool = toolCatalog.of(core).find((candidate) => candidate.name === name);
  if (tool?.access !== "write") throw new Error(`No write tool is named ${name}`);
  return tool;
}

/** A condition for the receipts of the tools that declare this of themselves. */
export function madeByToolThat(core: Core, fact: "posts" | "silent" | "edits"): SQL {
  const names = toolCatalog.of(core).flatMap((tool) => (tool.access === "write" && tool[fact] ? tool.name : []));
  return inArray(receipts.tool, names);
}
