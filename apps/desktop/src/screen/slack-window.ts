import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import xa11y, { type App, type Element } from "@crowecawcaw/xa11y";
import { poll } from "../poll.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { contains, type Point, type Rect } from "./geometry.ts";
import type { Chord } from "./keys.ts";
import { createFocusCheck, howToEnable } from "./system.ts";
import { UiNode } from "./ui-node.ts";

/** How long Chromium takes to bring its tree up to date with the page. */
export const waitForTree = () => sleep(300);

/** One of Slack's windows. Only its web content is reached: not its menus, nor the system's dialogs. */
export class SlackWindow {
  frame: UiNode;
  /** Elements found earlier, by part name. Finding one again costs a walk; checking one costs two calls. */
  readonly cache = new Map<string, UiNode>();
  private readonly hasFocus = createFocusCheck();
  private page: UiNode | undefined;

  constructor(
    private readonly app: App,
    element: Element,
  ) {
    this.frame = new UiNode(element);
  }

  get title(): string {
    return this.frame.name;
  }

  update(element: Element): void {
    this.frame = new UiNode(element);
  }

  /** Reads the title again, and says whether keys would come here, with no dialog of the system's in the way. */
  async isFront(): Promise<boolean> {
    const windows = await this.app.windows();
    // Where a window is known only by its title, one with the same bounds is taken to be it with a new title.
    const inPlace = (each: Element) => isDeepStrictEqual(each.bounds, this.frame.bounds);
    const renamed = process.platform === "linux" ? undefined : windows.find(inPlace);
    const element = windows.find((each) => this.frame.is(each)) ?? renamed;
    if (!element || windows.some((each) => each.role === "dialog" || each.modal)) return false;
    this.update(element);
    return this.hasFocus(element);
  }

  async raise(): Promise<void> {
    if (await this.isFront()) return;
    let cause = "";
    const raised = await poll(4000, async () => {
      // This fails while a title is changing, so it is repeated.
      try {
        if (this.frame.element.minimized) await this.frame.element.restore();
        await this.frame.element.activate();
      } catch (error) {
        cause = ` (${messageOf(error)})`;
      }
      return this.isFront();
    });
    if (!raised)
      throw new Refusal(`Slack would not come to the front${cause}. Unlock the screen, or close its dialog.`);
    await waitForTree();
  }

  async assertFront(): Promise<void> {
    if (!(await this.isFront())) throw new Refusal("Another window took the focus from Slack.");
  }

  /** A fresh tree. Its root stands for the window and has the page's bounds, which points are counted from. */
  async tree(enter?: (node: UiNode) => boolean): Promise<UiNode> {
    this.page = (await this.page?.refresh()) ?? (await findPage(this.frame.element));
    const root = Object.assign(new UiNode(this.frame.element), { bounds: this.page.bounds });
    const page = new UiNode(this.page.element, root);
    root.children = [page];
    await page.load(enter);
    return root;
  }

  async area(): Promise<Rect> {
    const { bounds } = await this.tree(() => false);
    if (!bounds) throw new Refusal("Slack's window is not on any screen.");
    return bounds;
  }

  /** From a point in the window to one on the screen. */
  async locate({ x, y }: Point): Promise<Point> {
    const area = await this.area();
    const point = { x: area.x + x, y: area.y + y };
    if (contains(area, point)) return point;
    throw new Refusal(`${x},${y} is outside Slack's window, which is ${area.width} by ${area.height}.`);
  }

  /** A PNG whose pixels are points in the window, times `zoom`. */
  async screenshot(zoom = 1): Promise<Buffer> {
    const area = await this.area();
    await this.assertFront();
    const shot = await xa11y.screenshot({ region: area });
    await this.assertFront();
    return shot.resize(area.width * zoom, area.height * zoom).toPng();
  }

  async click({ x, y }: Point): Promise<void> {
    await this.assertFront();
    await xa11y.inputSim().click([x, y]);
  }

  async wheel({ x, y }: Point, notches: number): Promise<void> {
    await this.assertFront();
    await xa11y.inputSim().scroll([x, y], 0, notches);
  }

  /** Keys go to whatever has the focus, so the window and `target` are checked together, at the last moment. */
  async key({ key, held }: Chord, target?: UiNode, check?: () => void): Promise<void> {
    const [now] = await Promise.all([target?.refresh(), this.assertFront()]);
    if (target && !(now?.name === target.name && now.element.focused)) {
      throw new Refusal("The focus moved within Slack in the middle of the action.");
    }
    check?.();
    // A chord names a key and not a character, so `?` would come out as `/`.
    const input = xa11y.inputSim();
    await (key.length === 1 && held.length === 0 ? input.typeText(key) : input.chord(key, held));
  }
}

async function findPage(window: Element): Promise<UiNode> {
  const failDisabled = (): never => {
    throw new Refusal(`Slack's accessibility tree is empty. ${howToEnable()}`);
  };
  let level = await window.children().catch(failDisabled);
  while (level.length > 0) {
    const page = level.find((element) => element.role === "web_area");
    if (page) return new UiNode(page);
    level = (await Promise.all(level.map((element) => element.children()))).flat();
  }
  return failDisabled();
}
