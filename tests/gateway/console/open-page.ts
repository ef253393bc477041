import { expect } from "vitest";
import { accessibilityFaults } from "../../support/accessibility.ts";

/** A page in a browser of its own, and the things that a person does there. */
export async function openPage(browser, cookie, options = {}) {
  const page = await browser.newPage(options);
  if (cookie) await page.context().addCookies([cookie]);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /Content Security/.test(message.text()) && errors.push(message.text()));
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  return {
    page,
    errors,
    press: (name) => button(name).click(),
    follow: (name) => page.getByRole("link", { name, exact: true }).first().click(),
    field: (name) => page.locator(`[name=${name}]:visible`).first(),
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    confirm: (name) => button(name, page.getByRole("dialog")).click(),
    accessible: async () => expect(await accessibilityFaults(page), page.url()).toEqual([]),
  };
}
