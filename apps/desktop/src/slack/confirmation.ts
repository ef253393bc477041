import { sameText } from "../screen/text.ts";
import { PLACEHOLDER, type UiNode } from "../screen/ui-node.ts";
import { isMessage, type Row, signature } from "./message.ts";
import type { MessageList } from "./message-list.ts";

const TAIL = 8;
/** A list with more rows than this is not dropping old ones, and is slow to enumerate. */
const LONG_LIST = 120;

/** AT-SPI gives a node's number of children without enumerating them: its text has a placeholder for each. */
const childCount = ({ value }: { value: string | null }) => (value ?? "").split(PLACEHOLDER).length - 1;

/** Records how a list ends. The function that it returns finds a message with `text` that has come since. */
export async function watchForNewMessage(messages: MessageList, text: string): Promise<() => Promise<Row | undefined>> {
  const matches = (row: Row) => isMessage(row) && sameText(row.text, text);

  const length = childCount(await messages.container());
  if (length > LONG_LIST) {
    return async () => {
      const added = childCount(await messages.container()) - length;
      if (added <= 0) return undefined;
      // A spacer or a composer stays at the end, after the new rows.
      const rows = await messages.parse((await messages.items()).slice(-added - 2));
      return rows
        .slice(0, rows.findLastIndex(isMessage) + 1)
        .slice(-added)
        .findLast(matches);
    };
  }

  const matching = async (items: UiNode[]) => (await messages.parse(items.slice(-TAIL))).filter(matches);
  const before = (await matching(await messages.latestItems())).map(signature);
  return async () => {
    const now = await matching(await messages.items());
    return now.length > before.length ? now.at(-1) : now.find((row) => !before.includes(signature(row)));
  };
}
