import { poll } from "../poll.ts";
import { Refusal } from "../refusal.ts";
import { centre } from "../screen/geometry.ts";
import type { SlackWindow } from "../screen/slack-window.ts";
import { UiNode } from "../screen/ui-node.ts";
import { isMessage, isWholeThread, parseRow, type Row, signature, withSenders } from "./message.ts";
import type { Profile } from "./profile.ts";

const SCROLL_WAIT_MS = 1500;
const SCROLL_BUDGET_MS = 20_000;

/** A list of messages. Slack keeps only the rows near the viewport, so the rest are reached by scrolling. */
export class MessageList {
  constructor(
    private readonly window: SlackWindow,
    private readonly profile: Profile,
    private readonly list: UiNode,
  ) {}

  /** The rows that exist now, without their content. */
  async items(): Promise<UiNode[]> {
    return (await this.list.element.children()).map((element) => new UiNode(element, this.list));
  }

  async parse(items: UiNode[]): Promise<Row[]> {
    const rows = await Promise.all(items.map(async (item) => parseRow(await item.load(), this.profile)));
    return rows.filter((row) => isMessage(row) || row.text !== "");
  }

  /** Scrolls to the newest message, unless it is in view, and gives the rows there. */
  async latestItems(deadline = Date.now() + SCROLL_BUDGET_MS): Promise<UiNode[]> {
    let items = await this.items();
    if (!this.continuesBelow(items.at(-1))) return items;
    // Just after a scroll a list looks finished, until more rows load. Only a list that stays the same is.
    while (Date.now() < deadline) {
      const next = await this.scroll(items, -1);
      if (!next) return items;
      items = next;
    }
    throw new Refusal("Slack is scrolled too far back to reach the newest message in time. Try again.");
  }

  /** The last `limit` messages, oldest first. `stopped` says why there are fewer. */
  async read(limit: number, isThread = false): Promise<{ rows: Row[]; stopped?: "start" | "time" }> {
    const deadline = Date.now() + SCROLL_BUDGET_MS;
    let items = await this.latestItems();
    const unread = [...items];
    let rows: Row[] = [];
    let scrolled = false;
    let stopped: "start" | "time" | undefined;
    while (!stopped) {
      const messages = withSenders(rows).filter(isMessage);
      if (messages.at(-limit)?.sender || messages.length > limit + 30) break;
      if (unread.length > 0) {
        rows = [...(await this.parse(unread.splice(-Math.max(limit - messages.length, 3)))), ...rows];
      } else if (isThread && isWholeThread(rows, this.profile)) {
        stopped = "start";
      } else if (Date.now() > deadline) {
        stopped = "time";
      } else {
        const earlier = await this.scroll(items, 0);
        scrolled = true;
        if (earlier) [items, rows] = [earlier, join(await this.parse(earlier), rows)];
        else stopped = "start";
      }
    }
    // The read is complete whether or not the way back is.
    if (scrolled) await this.latestItems(deadline + 10_000).catch(() => {});
    rows = withSenders(rows);
    const first = rows.filter(isMessage).at(-limit);
    return first ? { rows: rows.slice(rows.indexOf(first)) } : { rows, stopped };
  }

  private continuesBelow(last: UiNode | undefined): boolean {
    const [row, view] = [last?.bounds, this.list.bounds];
    return row !== undefined && view !== undefined && row.y + row.height > view.y + view.height + 2;
  }

  /** Brings the first or last row into view. Gives the rows once that end has changed, or nothing if it does not. */
  private async scroll(items: UiNode[], end: 0 | -1): Promise<UiNode[] | undefined> {
    const edge = items.at(end);
    if (!edge) return undefined;
    const mark = async (item?: UiNode) => JSON.stringify(await item?.element.tree());
    const before = await mark(edge);
    // macOS has no action for it.
    const wheelAt = process.platform === "darwin" && this.list.bounds && centre(this.list.bounds);
    return poll(SCROLL_WAIT_MS, async () => {
      await (wheelAt ? this.window.wheel(wheelAt, end ? 10 : -10) : edge.element.scrollIntoView().catch(() => {}));
      const now = await this.items();
      return (await mark(now.at(end))) !== before && now;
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
  if (at < 0) at = earlier.findIndex((row) => row.time === first.time);
  if (at >= 0) return [...earlier.slice(0, at), ...known];
  return [...earlier, { node: first.node, text: "The list jumped here, so messages may be missing." }, ...known];
}
