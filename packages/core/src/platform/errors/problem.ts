import { errorTraits, SlackError } from "@belay/slack";

/** A fault that the person or agent can fix. Its message is safe to show them, and names the fix. */
export class Problem extends Error {
  /** For the ledger and for routes. `forbidden` and `not_found` become 403 and 404. */
  readonly code: string;
  /** The form field or argument at fault. */
  readonly field: string | undefined;

  constructor(code: string, message: string, field?: string) {
    super(message);
    this.code = code;
    this.field = field;
  }
}

/** What may be logged of an error. Messages are left out: a database's carry the query's parameters. */
export function loggable(error: unknown): { type: string; code?: string; at?: string[] } {
  if (!(error instanceof Error)) return { type: typeof error };
  if (error instanceof Problem || error instanceof SlackError)
    return { type: error.constructor.name, code: error.code };
  const { code } = (error.cause ?? error) as { code?: unknown };
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).split("\n");
  return {
    type: error.constructor.name,
    code: typeof code === "string" ? code : undefined,
    at: frames?.filter((line) => line.startsWith("    at ")).slice(0, 6),
  };
}

/** Puts a look-up's fault beside the field that was looked up. */
export async function forField<T>(field: string, find: () => Promise<T> | T): Promise<T> {
  try {
    return await find();
  } catch (error) {
    throw error instanceof Problem ? new Problem(error.code, error.message, field) : error;
  }
}

/** An error as a person may be shown it, or nothing for a fault of Belay's own. */
export function asProblem(error: unknown): Problem | undefined {
  if (!(error instanceof SlackError)) return error instanceof Problem ? error : undefined;
  return errorTraits(error.code).worthRetrying
    ? new Problem("slack_unavailable", `Slack is not answering just now (${error.code}). Try again in a moment.`)
    : new Problem("slack_error", `Slack refused ${error.method} (${error.code}). The Overview checks the Slack app.`);
}

/** For `catch`, where a write gives up before it has asked anything of Slack. */
export function databaseDown(): never {
  throw new Problem("database_down", "Belay's database is out of reach. Try again in a few seconds.");
}
