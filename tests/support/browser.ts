import type { Browser } from "playwright-core";
import { foundOrSkipped, onPath } from "./programs.ts";

const findChromium = () => process.env.CHROMIUM || onPath("chromium", "google-chrome", "chromium-browser");

/** For `describe.skipIf(!hasChromium())`. */
export const hasChromium = () => foundOrSkipped("Chromium", findChromium());

/** Headless, and able to reach nothing but loopback. */
export async function launchChromium(): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  const onlyLoopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1";
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic", onlyLoopback] });
}
