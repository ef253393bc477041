import type { Core } from "@belay/core";
import { limitByAddress } from "../http/limit-by-address.ts";
import { errorPage } from "../pages/index.ts";

/** For each step of signing in. A whole office may arrive from one address on the morning of a launch. */
export const limitSignIns = (core: Core) =>
  limitByAddress({ perMinute: 600, now: core.now, refuse: (c, text) => errorPage(c, 429, "Too many sign-ins", text) });
