import type { SlackWindow } from "../screen/slack-window.ts";
import { sameText } from "../screen/text.ts";
import { PLACEHOLDER, type UiNode } from "../screen/ui-node.ts";
import { isMessage, type Row, signature } from "./message.ts";
import { MessageList } from "./message-list.ts";
import type { Profile } from "./profile.ts";

const TAIL = 6;
/** A list with more rows than this is not dropping old ones, and is slow to enumerate. */
const LONG_LIST = 120;

/** Notes how a list ends. The function that it returns finds a message with `text` that has come since. */
export async function watchForArrival(window: SlackWindow, profile: Profile, list: UiNode, text: string) {
  const messages = new MessageList(window, profile, list);
  const matching = async (items: UiNode[]) =>
    (await messages.parse(items)).filter((row) => isMessage(row) && sameText(row.text, text));

  // AT-SPI gives a list's length for free, as its text.
  const length = list.value.split(PLACEHOLDER).length - 1;
  if (length > LONG_LIST) {
    return async () => {
      const grown = (await list.refresh())?.value !== list.value;
      return grown ? (await matching((await messages.items()).slice(length))).at(-1) : undefined;
    };
  }

  const before = (await matching((await messages.latestItems()).slice(-TAIL))).map(signature);
  return async (): Promise<Row | undefined> => {
    const now = await matching((await messages.items()).slice(-TAIL));
    return now.length > before.length ? now.at(-1) : now.find((row) => !before.includes(signature(row)));
  };
}
