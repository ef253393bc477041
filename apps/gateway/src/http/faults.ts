import { asProblem, type Core, databaseIsDown, loggable } from "@belay/core";
import type { Context, ErrorHandler, NotFoundHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { errorPage } from "../pages/index.ts";

const STATUS_OF: Record<string, ContentfulStatusCode> = { forbidden: 403, not_found: 404, slack_unavailable: 503 };

/** Where someone who was let in can go on from. */
function wayBack(c: Context) {
  const [setup, signedIn] = [c.get("setupActor"), c.get("actor")];
  if (setup) return { label: "Back to setup", href: `/w/${setup.workspace.slug}/setup` };
  return signedIn && { label: "Back to the console", href: `/w/${signedIn.workspace.slug}` };
}

/** A page for a browser, and for a program JSON in OAuth's shape. */
function fault(c: Context, status: ContentfulStatusCode, code: string, title: string, text: string) {
  if (c.req.header("accept")?.includes("text/html")) return errorPage(c, status, title, text, wayBack(c));
  return c.json({ error: code, error_description: text }, status);
}

export const notFound: NotFoundHandler = (c) =>
  fault(c, 404, "not_found", "Not found", "There is nothing at this address. An MCP client's URL ends in /mcp.");

/** For what no handler caught. Only a Problem's own words are shown, and no error's are logged. */
export function onError(core: Core): ErrorHandler {
  return (error, c) => {
    if (error instanceof HTTPException) return error.getResponse();
    const problem = asProblem(error);
    if (problem) return fault(c, STATUS_OF[problem.code] ?? 400, problem.code, "That did not work", problem.message);
    const id = c.get("requestId");
    core.log.error({ id, error: loggable(error) }, "request failed");
    if (databaseIsDown(error)) {
      c.header("retry-after", "2");
      const text = "Belay cannot reach its database. Try again in a moment.";
      return fault(c, 503, "temporarily_unavailable", "Belay is unavailable", text);
    }
    return fault(c, 500, "server_error", "Something went wrong", `Belay failed. Its log has request ${id}.`);
  };
}
