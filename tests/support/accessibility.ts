import axe from "axe-core";
import type { Page } from "playwright-core";

/** What axe-core finds wrong with the page, of any severity. Evaluating it is not subject to the page's policy. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}
