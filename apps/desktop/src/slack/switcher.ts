import { poll } from "../poll.ts";
import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import { COMMAND } from "../screen/keys.ts";
import { paste, reread } from "../screen/paste.ts";
import { type SlackWindow, waitForTree } from "../screen/slack-window.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import { didYouMean, normalizeName } from "./conversation.ts";
import { missingPart, skipMessages } from "./parts.ts";
import type { Profile } from "./profile.ts";
import { drawnName } from "./sidebar.ts";

const WAIT_MS = 5000;
const SUGGESTION_WAIT_MS = 2000;

const findField = async (window: SlackWindow, profile: Profile) =>
  select(await window.tree(skipMessages), profile.selectors.switcher)[0];

/** Chooses a name in the quick switcher, and leaves the switcher closed. The caller must check what opened. */
export async function chooseInSwitcher(window: SlackWindow, profile: Profile, typed: string): Promise<void> {
  await window.key({ key: "k", held: [COMMAND] });
  const field = await poll(WAIT_MS, () => findField(window, profile));
  if (!field) return missingPart(window, profile, "quick switcher", `${quote(typed)} is not in the sidebar either`);
  const switcher = field.ancestors().find((each) => each.isDialog()) ?? field.parent ?? field;
  try {
    await paste(
      window,
      field,
      typed
        .replace(/(^|,)\s*[#@]/g, "$1")
        .replace(/\s+/g, " ")
        .trim(),
    );
    for (let below = await suggestionIndex(switcher, typed); below > 0; below--)
      await press(window, switcher, "ArrowDown");
    await press(window, switcher, "Enter");
    const closed = await poll(WAIT_MS, async () => !(await findField(window, profile)));
    if (!closed) throw new Refusal(`The quick switcher found no conversation named ${quote(typed)}.`);
  } catch (error) {
    await press(window, switcher, "Escape").catch(() => {});
    await waitForTree();
    throw error;
  }
}

/** Presses a key only while the focus is in the switcher. Anywhere else, Enter could send a draft or press a button. */
async function press(window: SlackWindow, switcher: UiNode, key: string): Promise<void> {
  const focused = (await reread(switcher)).all().findLast(({ element }) => element.focused);
  if (!focused) throw new Refusal("The quick switcher lost the focus.");
  await window.key({ key, held: [] }, focused);
}

/** The position of the one suggestion with exactly this name, since opening another would mark it read. */
async function suggestionIndex(switcher: UiNode, typed: string): Promise<number> {
  const isExact = (name: string) => normalizeName(name) === normalizeName(typed);
  const read = async () =>
    (await reread(switcher))
      .all()
      .filter(({ role }) => role === "list_item")
      .map(suggestionName);
  let names = await read();
  await poll(SUGGESTION_WAIT_MS, async () => {
    const before = names;
    await waitForTree();
    names = await read();
    return names.some(isExact) && String(names) === String(before);
  });
  // The suggestions may not be in the tree at all. Enter then takes the first.
  if (names.length === 0) return 0;
  const { length } = names.filter(isExact);
  if (length === 1) return names.findIndex(isExact);
  if (length > 1)
    throw new Refusal(`The quick switcher lists ${quote(typed)} more than once. Nothing was opened or sent.`);
  throw new Refusal(`Neither the sidebar nor the quick switcher has ${quote(typed)}.${didYouMean(names, typed)}`);
}

/** Highlighting can split a suggestion's text in the middle of the name, so its label goes first. */
const suggestionName = (option: UiNode) => option.name.split(" (")[0] || drawnName(option);
