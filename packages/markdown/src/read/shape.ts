// Apps send any JSON and Slack adds shapes without notice, so every field is read through these.

export type Node = Readonly<Record<string, unknown>>;

/** Slack's own blocks nest six deep at most. The limit keeps the stack and the indenting bounded. */
export const MAX_DEPTH = 24;
export const TOO_DEEP = "(nested too deeply to show)";

const NOTHING: Node = {};
const NONE: readonly unknown[] = [];

export const node = (value: unknown): Node => (typeof value === "object" && value ? (value as Node) : NOTHING);

export const list = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : NONE);

export const str = (value: unknown): string =>
  typeof value === "string" ? value : typeof value === "number" ? String(value) : "";

export const num = (value: unknown): number => (typeof value === "number" && Number.isFinite(value) ? value : 0);

/** Joins the parts that are not empty. */
export function join(parts: readonly string[], separator = "\n"): string {
  let joined = "";
  for (const part of parts) if (part) joined = joined ? joined + separator + part : part;
  return joined;
}

/** Says in words what a thing is, such as "(button: Approve)". */
export const aside = (kind: string, detail: string): string => (detail ? `(${kind}: ${detail})` : `(${kind})`);
