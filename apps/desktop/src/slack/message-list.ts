import type { Element } from "@crowecawcaw/xa11y";
import { poll } from "../poll.ts";
import { Refusal } from "../refusal.ts";
import { centre } from "../screen/geometry.ts";
import { currentViewportOf, hasRows, isWrapper, rowsOf } from "../screen/layout.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import { PLACEHOLDER, UiNode } from "../screen/ui-node.ts";
import {
  isCompleteThread,
  isComposerRow,
  isMessage,
  parseRow,
  type Row,
  signature,
  withLinks,
  withSenders,
} from "./message.ts";
import type { Profile } from "./profile.ts";

const SCROLL_WAIT_MS = 1500;
const SCROLL_BUDGET_MS = 20_000;

/** A list of messages. Slack keeps only the rows near the viewport, so the rest are reached by scrolling. */
export class MessageList {
  private anyItem: UiNode | undefined;

  constructor(
    private readonly window: SlackWindow,
    private readonly profile: Profile,
    private readonly list: UiNode,
  ) {}

  /** The element whose children are the rows, as it is now. */
  async container(): Promise<Element> {
    if (this.list.value.includes(PLACEHOLDER)) return (await this.list.refresh())?.element ?? this.list.element;
    this.anyItem ??= (await this.items())[0];
    // A child gives its parent without enumerating the siblings.
    return (await this.anyItem?.element.parent().catch(() => null)) ?? this.list.element;
  }

  /** The rows that exist now, without their content. */
  async items(): Promise<UiNode[]> {
    const list = await new UiNode(this.list.element).load(() => false);
    const parent = hasRows(list) ? null : await list.element.parent();
    if (!parent) return rowsOf(list);
    const around = await new UiNode(parent).load((node) => node.role === "list" || isWrapper(node));
    return rowsOf(around.children.find((each) => list.is(each.element)) ?? list);
  }

  /** Reads rows, leaving out spacers and a thread's composer. */
  async parse(items: UiNode[]): Promise<Row[]> {
    const all = await Promise.all(items.map(async (item) => parseRow(await item.load(), this.profile)));
    return all.filter((row) => isMessage(row) || (row.text !== "" && !isComposerRow(row)));
  }

  /** Scrolls to the newest message, unless it is in view, and gives the rows there. */
  async latestItems(deadline = Date.now() + SCROLL_BUDGET_MS): Promise<UiNode[]> {
    let items = await this.items();
    if (!(await this.continuesBelow(items))) return items;
    // More rows may load after a scroll, so the end is reached only when scrolling changes nothing.
    while (Date.now() < deadline) {
      const next = await this.scroll(items, -1);
      if (!next) return items;
      items = next;
    }
    throw new Refusal("Slack is scrolled too far back to reach the newest message in time. Try again.");
  }

  /** The last `limit` messages, oldest first. `stopped` says why there are fewer. */
  async read(
    limit: number,
    { isThread = false, links = false } = {},
  ): Promise<{ rows: Row[]; stopped?: "start" | "time" }> {
    const deadline = Date.now() + SCROLL_BUDGET_MS;
    // Scrolling destroys rows, so their links are fetched as they are read.
    const parse = async (some: UiNode[]) => (links ? withLinks(await this.parse(some)) : this.parse(some));
    let items = await this.latestItems();
    const unparsed = [...items];
    let rows: Row[] = [];
    let scrolled = false;
    let stopped: "start" | "time" | undefined;
    while (!stopped) {
      const messages = withSenders(rows).filter(isMessage);
      if (messages.at(-limit)?.sender || messages.length > limit + 30) break;
      if (unparsed.length > 0) {
        rows = [...(await parse(unparsed.splice(-Math.max(limit - messages.length + 1, 3)))), ...rows];
      } else if (isThread && isCompleteThread(rows, this.profile)) {
        stopped = "start";
      } else if (Date.now() > deadline) {
        stopped = "time";
      } else {
        const earlier = await this.scroll(items, 0);
        scrolled = true;
        if (earlier) [items, rows] = [earlier, join(await parse(earlier), rows)];
        else stopped = "start";
      }
    }
    // A failure to scroll back does not spoil the read.
    if (scrolled) await this.latestItems(deadline + 10_000).catch(() => {});
    rows = withSenders(rows);
    const first = rows.filter(isMessage).at(-limit);
    return first ? { rows: rows.slice(rows.indexOf(first)) } : { rows, stopped };
  }

  /** The last rows may be a spacer or a composer, so several are checked. macOS gives an off-screen row height 1. */
  private async continuesBelow(items: UiNode[]): Promise<boolean> {
    const view = items[0] && (await currentViewportOf(items[0]));
    const last = items.slice(-3).flatMap(({ bounds }) => bounds ?? []);
    if (last.length > 1 && last.slice(-2).every(({ height }) => height <= 1)) return true;
    return view !== undefined && last.some(({ y, height }) => y + height > view.y + view.height + 2);
  }

  /** Brings the first or last row into view. Gives the rows once they have changed, or nothing if they do not. */
  private async scroll(items: UiNode[], end: 0 | -1): Promise<UiNode[] | undefined> {
    const edge = items.at(end);
    if (!edge) return undefined;
    // A spacer stays at the end of the list, so a change shows in the middle.
    const snapshot = async (rows: UiNode[]) =>
      JSON.stringify([rows.length, await rows[rows.length >> 1]?.element.tree()]);
    const before = await snapshot(items);
    // macOS has no action for scrolling into view.
    const wheelOver = process.platform === "darwin" && (await currentViewportOf(edge));
    return poll(SCROLL_WAIT_MS, async () => {
      if (wheelOver) await this.window.wheel(centre(wheelOver), end ? 10 : -10);
      else await edge.element.scrollIntoView().catch(() => {});
      const now = await this.items();
      return (await snapshot(now)) !== before && now;
    });
  }
}

/** Joins two overlapping views of a list. Rows are rebuilt on scrolling, so their content is what matches. */
function join(earlier: Row[], later: Row[]): Row[] {
  const known = later.slice(Math.max(later.findIndex(isMessage), 0));
  const [first] = known;
  if (!first) return earlier;
  const continuesFrom = (start: number) =>
    known.slice(0, earlier.length - start).every((row, offset) => {
      const other = earlier[start + offset];
      return other && signature(other) === signature(row);
    });
  let at = earlier.findIndex((_, start) => continuesFrom(start));
  // A message in the overlap may have been edited, or gained a reaction.
  if (at < 0) at = earlier.findIndex((row) => row.time?.name === first.time?.name);
  if (at >= 0) return [...earlier.slice(0, at), ...known];
  return [...earlier, { node: first.node, text: "The list jumped here, so messages may be missing." }, ...known];
}
