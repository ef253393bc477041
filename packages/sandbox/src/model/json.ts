export type Json = Record<string, unknown>;

export const isJson = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const record = (value: unknown): Json => (isJson(value) ? value : {});
export const records = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isJson) : []);
export const strings = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);
export const string = (value: unknown): string => (typeof value === "string" ? value : "");

/** Gives undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Slack's `{ok: false, error}`. */
export class SlackError extends Error {
  constructor(
    readonly error: string,
    readonly extra: Json = {},
  ) {
    super(error);
  }
}

export function fail(error: string, extra?: Json): never {
  throw new SlackError(error, extra);
}

export const failWith = (error: string, ...messages: string[]): never =>
  fail(error, { response_metadata: { messages: messages.map((message) => `[ERROR] ${message}`) } });
