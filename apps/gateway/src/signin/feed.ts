import { type Core, finishFeedSignIn, grantConsent, Problem, pageUrl, responseUrl, takeFeedSignIn } from "@belay/core";
import type { Context } from "hono";
import { errorPage, redirect } from "../pages/index.ts";
import { browserCookie, originCookie } from "./cookies.ts";
import { workspaceAt } from "./session.ts";

const TITLE = "The feed is not on for you";

/** The browser's return from Slack's question about the feed. Whatever the answer, a client that waits is connected. */
export async function feedCallback(c: Context, core: Core): Promise<Response> {
  const workspace = await workspaceAt(core, c.req.param("slug"));
  const origin = originCookie(c, core, workspace);
  const back = { state: c.req.query("state") ?? "", browser: browserCookie(c, core).value };
  const taken = await takeFeedSignIn(core, workspace, back);
  if (!taken) {
    const href = origin.value.startsWith("/") ? core.url + origin.value : pageUrl(core, workspace);
    const text = "This page has expired, was used already, or began in another browser. It changed nothing.";
    return errorPage(c, 400, "Start again", text, { label: "Start again", href });
  }
  origin.set("", 0);
  const { actor, purpose } = taken;
  const { after } = purpose;
  const finishing = finishFeedSignIn(core, actor, purpose, c.req.query("code"));
  try {
    if ("next" in after)
      return redirect(
        c,
        after.next,
        (await finishing) ? "The feed is on." : "It was cancelled at Slack, so the feed is off.",
      );
    // A failure is in the log, and Connect offers the feed again.
    await finishing.catch(() => undefined);
    return c.redirect(await grantConsent(core, actor, after.consent), 303);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    if ("next" in after)
      return errorPage(c, 400, TITLE, problem.message, { label: "Back to Connect", href: after.next });
    const href = responseUrl(core, after.consent, { error: "access_denied" });
    const onward = { label: `Back to ${after.consent.clientName}`, href };
    return errorPage(c, 403, "This client cannot connect", problem.message, onward);
  }
}
