import { z } from "zod";

/** For any argument that states no larger bound of its own, by `.max()` or `.meta({ maxLength })`. */
const MOST = { characters: 50_000, items: 100, charactersInAnObject: 200_000, valuesInAnObject: 2000 };

type Stated = Record<string, { maxLength?: number; maxItems?: number }>;
const statedOf = new WeakMap<z.ZodObject, Stated>();

function statedBounds(input: z.ZodObject): Stated {
  const stated = statedOf.get(input) ?? (z.toJSONSchema(input, { io: "input" }).properties as Stated);
  statedOf.set(input, stated);
  return stated;
}

/** Counts keys as well as strings. It stops once it has seen `most` values. */
function sizeOf(value: unknown, most: number) {
  const found = [value];
  let characters = 0;
  for (const next of found) {
    if (typeof next === "string") characters += next.length;
    if (typeof next !== "object" || next === null) continue;
    for (const [key, inner] of Array.isArray(next) ? next.entries() : Object.entries(next)) {
      if (typeof key === "string") characters += key.length;
      if (found.push(inner) > most) return { characters, values: found.length };
    }
  }
  return { characters, values: found.length };
}

/** The bound that an argument is past, if any. It is looked at first, so that no pattern or lookup sees such a value. */
export function boundPassed(input: z.ZodObject, name: string, value: unknown): string | undefined {
  const { maxLength, maxItems } = statedBounds(input)[name] ?? {};
  if (Array.isArray(value) && value.length > Math.max(MOST.items, maxItems ?? 0))
    return `no list may have over ${Math.max(MOST.items, maxItems ?? 0)} items`;
  const { characters, values } = sizeOf(value, MOST.valuesInAnObject);
  if (values > MOST.valuesInAnObject) return `it may hold ${MOST.valuesInAnObject} values in all`;
  const isObject = typeof value === "object" && !Array.isArray(value);
  const most = Math.max(isObject ? MOST.charactersInAnObject : MOST.characters, maxLength ?? 0);
  if (characters <= most) return undefined;
  const instead = 'Long text can go in a file, by slack_upload_file without "content"';
  return `nothing over ${maxLength ?? most} characters is looked at. ${instead}`;
}
