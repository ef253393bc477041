import type { Core } from "@belay/core";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { every } from "hono/combine";
import { csrf } from "hono/csrf";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { Button } from "./form.tsx";
import { errorPage, page } from "./frame.tsx";

const MAX_FORM_BYTES = 256 * 1024;
const SELF = ["'self'"];
const NONE = ["'none'"];

/**
 * Browsers hold every redirect after a form post to `form-action`, and nobody can list where Slack's sign-in leads
 * (a team's own host, then its identity provider). So a browser that started from one of our pages leaves by a page
 * that moves on at once, and the policy stays at 'self'. Any other request gets the plain redirect.
 */
async function leaveByPage(c: Context, core: Core): Promise<void> {
  const location = c.res.headers.get("location");
  const fromOurPage = c.req.header("sec-fetch-site") === "same-origin" && c.req.header("sec-fetch-mode") === "navigate";
  if (!location || !fromOurPage || location.startsWith("/") || location.startsWith(`${core.url}/`)) return;
  c.res = await page(
    c,
    { title: "On your way", lead: "If another app has opened, you can close this tab." },
    <div class="row">
      <Button href={location}>Continue</Button>
    </div>,
  );
  c.res.headers.delete("location");
  c.res.headers.set("Refresh", `0; url=${location}`);
}

/** For every path that serves a page or takes a form. */
export function pageMiddleware(core: Core): MiddlewareHandler {
  const { origin, protocol } = new URL(core.url);
  return every(
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: NONE,
        styleSrc: SELF,
        scriptSrc: SELF,
        imgSrc: [...SELF, "data:"],
        connectSrc: SELF,
        formAction: SELF,
        baseUri: NONE,
        frameAncestors: NONE,
      },
      xFrameOptions: "DENY",
      // Keeps secret links from other sites. With `no-referrer`, browsers would send `Origin: null` on our own forms.
      referrerPolicy: "same-origin",
      // Clients that run in a browser open consent in a pop-up, and must still be its opener when it comes back.
      crossOriginOpenerPolicy: false,
      strictTransportSecurity: protocol === "https:" && "max-age=15552000",
    }),
    async (c, next) => {
      await next();
      await leaveByPage(c, core);
      c.res.headers.set("Cache-Control", "no-store");
    },
    refusingByPage(csrf({ origin })),
    bodyLimit({
      maxSize: MAX_FORM_BYTES,
      onError: (c) => errorPage(c, 413, "That is too long", "A form takes up to 256 KB. Go back and shorten it."),
    }),
  );
}

/** Hono's CSRF check throws a bare 403. */
function refusingByPage(check: MiddlewareHandler): MiddlewareHandler {
  return (c, next) =>
    check(c, next).catch((error) => {
      if (!(error instanceof HTTPException)) throw error;
      const text =
        "It did not come from one of Belay's own pages, so nothing was changed. Open the page and try again.";
      return errorPage(c, 403, "That form was refused", text);
    });
}
