import { afterAll, beforeAll, describe, it } from "vitest";
import { buildCommand, connect } from "./companion.ts";
import { missingPrograms, startStage, until } from "./stage.ts";

type Stage = Awaited<ReturnType<typeof startStage>>;
type Companion = Awaited<ReturnType<typeof connect>>;
type Desk = Stage &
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
export function describeOnScreen(title: string, flags: string[], body: (desk: Desk) => void): void {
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
    const desk = {} as Desk;
    const endings: (() => unknown)[] = [];
    let changes = 0;
    beforeAll(async () => {
      const { file, remove } = buildCommand();
      endings.unshift(remove);
      const stage = await startStage();
      endings.unshift(stage.stop);
      desk.command = file;
      desk.start = async (...more) => {
        const companion = await connect(file, stage.env, ...more);
        endings.unshift(companion.close);
        return companion;
      };
      desk.change = async (expression, argument) => {
        const mark = `Change ${++changes}.`;
        await stage.run(`void (${expression}, slack.mark("${mark}"))`, argument);
        await until(mark, async () => {
          const found = await desk.call("desktop_find", { selector: `text:${mark}` }).catch(() => "");
          return found.includes(mark);
        });
      };
      desk.show = (conversations, options) => desk.change("slack.reset(it)", { conversations, ...options });
      Object.assign(desk, stage, await desk.start(...flags));
    });
    afterAll(async () => {
      for (const end of endings) await end();
    });
    body(desk);
  });
}
