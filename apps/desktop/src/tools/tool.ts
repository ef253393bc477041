import type { CallToolResult } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { SlackApp } from "../screen/slack-app.ts";
import type { Settings } from "../settings.ts";
import type { Sender } from "../slack/sender.ts";

export type Context = { app: SlackApp; settings: Settings; sender: Sender; signal: AbortSignal };

export type Tool<Shape extends z.ZodRawShape = z.ZodRawShape> = {
  name: string;
  description: string;
  /** `navigates` changes what Slack shows, and so what it marks read. `writes` needs --allow-write. */
  effect: "reads" | "navigates" | "writes";
  input: Shape;
  run(input: z.output<z.ZodObject<Shape>>, context: Context): Promise<string | CallToolResult>;
};

export const defineTool = <Shape extends z.ZodRawShape>(tool: Tool<Shape>): Tool<Shape> => tool;

/** Models write an absent argument as an empty string or null, and a number or boolean as a string. */
export function optional<T extends z.ZodType>(schema: T, description: string) {
  const clean = (value: unknown) => {
    if (value === "" || value === null) return undefined;
    if (schema instanceof z.ZodNumber && typeof value === "string") return Number(value);
    return schema instanceof z.ZodBoolean && (value === "true" || value === "false") ? value === "true" : value;
  };
  return z.preprocess(clean, schema.optional()).optional().describe(description);
}

export const integer = (min: number, max: number) => z.number().int().min(min).max(max);

const SELECTOR = "For example: role:Edit && name:Message";

/** Arguments that several tools take. */
export const fields = {
  selector: z.string().describe(SELECTOR),
  optionalSelector: optional(z.string(), SELECTOR),
  window: optional(z.string(), "Part of the title of another Slack window, such as a huddle's"),
  conversation: z.string().trim().min(1).describe("#channel, @person, or a group DM's people with commas between them"),
  workspace: optional(z.string(), "Refuse unless Slack shows this workspace"),
  text: z
    .string()
    .max(4000)
    .refine((text) => text.trim() !== "", "There is no text")
    .refine((text) => !/[^\P{Cc}\t\n\r]|\p{Cs}/u.test(text), "The text holds a control character")
    .transform((text) => text.replace(/\r\n?/g, "\n"))
    .describe("Up to 4,000 characters; any language, and newlines"),
};
