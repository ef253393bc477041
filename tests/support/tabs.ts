import type { Browser, BrowserContext } from "playwright-core";
import { onTestFinished } from "vitest";

type Cookie = Parameters<BrowserContext["addCookies"]>[0][number];

/** Opens a page at 1280x800 with cookies of its own, until the test ends, and gives what a person does there. */
export async function openTab(browser: Browser, belay: { url: string }, url: string, cookie?: Cookie) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  onTestFinished(() => page.close());
  if (cookie) await page.context().addCookies([cookie]);
  await page.goto(new URL(url, belay.url).href);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  return {
    page,
    button,
    field: (name: string) => page.locator(`[name=${name}]:visible`).first(),
    press: (name: string) => button(name).first().click(),
    confirm: (name: string) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click(),
    follow: (name: string) => page.getByRole("link", { name, exact: true }).click(),
    sees: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
  };
}
