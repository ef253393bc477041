import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, it } from "vitest";
import { buildCommand, connect } from "./companion.ts";
import { missingPrograms, startDisplay, until } from "./display.ts";

type Display = Awaited<ReturnType<typeof startDisplay>>;
type Companion = Awaited<ReturnType<typeof connect>>;
type Desktop = Display &
  Companion & {
    command: string;
    /** Starts a second companion, with other flags. */
    start(...flags: string[]): Promise<Companion>;
    /** Draws the page afresh, with the first conversation open. */
    show(conversations: object[], options?: object): Promise<void>;
    /** Changes the page, and waits until the accessibility tree has caught up. */
    change(expression: string, argument?: unknown): Promise<void>;
  };

/** A suite with a window of its own, and a companion started with `flags`. */
export function describeWithWindow(title: string, flags: string[], body: (desktop: Desktop) => void): void {
  const missing = missingPrograms().join(", ");
  if (missing) {
    it(title, ({ skip }) => {
      if (process.env.CI === "true") throw new Error(`CI must install: ${missing}`);
      console.warn(`Skipped "${title}", which needs: ${missing}`);
      skip(`needs ${missing}`);
    });
    return;
  }
  describe(title, () => {
    const desktop = {} as Desktop;
    const cleanups: (() => unknown)[] = [];
    let changes = 0;
    beforeAll(async () => {
      const { file, remove } = buildCommand();
      cleanups.unshift(remove);
      const display = await startDisplay();
      cleanups.unshift(display.stop);
      desktop.command = file;
      desktop.start = async (...more) => {
        const companion = await connect(file, display.env, ...more);
        cleanups.unshift(companion.close);
        return companion;
      };
      desktop.change = async (expression, argument) => {
        const mark = `Change ${++changes}.`;
        await display.run(`void (${expression}, slack.mark("${mark}"))`, argument);
        // Each look walks the whole tree, and one made before Chromium has updated it is wasted.
        await sleep(150);
        await until(mark, async () => {
          const found = await desktop.call("desktop_find", { selector: `text:${mark}` }).catch(() => "");
          return found.includes(mark);
        });
      };
      desktop.show = (conversations, options) => desktop.change("slack.reset(it)", { conversations, ...options });
      Object.assign(desktop, display, await desktop.start(...flags));
    });
    afterAll(async () => {
      for (const end of cleanups) await end();
    });
    body(desktop);
  });
}
