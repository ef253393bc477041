import { quote } from "../quote.ts";
import { messageOf } from "../refusal.ts";
import { hasNonTextContent } from "../screen/clipboard.ts";
import { rowsOf } from "../screen/layout.ts";
import { loadOcr, OCR_INSTALL } from "../screen/ocr.ts";
import { SlackApp } from "../screen/slack-app.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { select } from "../selector/select.ts";
import { conversationIn, describeConversation, labelMatches } from "../slack/conversation.ts";
import { isMessage, parseRow } from "../slack/message.ts";
import { whyNoLandmarks } from "../slack/parts.ts";
import type { Profile } from "../slack/profile.ts";

/** `note` is for what is optional, such as a thread. */
export type Check = { name: string; status: "ok" | "fail" | "note"; detail: string };

const check = (name: string, passed: unknown, detail: string, otherwise: Check["status"] = "fail"): Check => ({
  name,
  status: passed ? "ok" : otherwise,
  detail,
});

/** Checks the machine, and then the profile against the running app. It presses and types nothing. */
export async function diagnose(profile: Profile): Promise<Check[]> {
  const checks: Check[] = [];
  try {
    const window = await new SlackApp((title) => conversationIn(title, profile) !== undefined).raise();
    const tree = await window.tree();
    checks.push(check("slack", true, `${tree.all().length} elements in ${quote(window.title)}`));
    const cause = whyNoLandmarks(tree, profile);
    if (cause) checks.push(check("labels", false, `no part of Slack was found: ${cause}`));
    checks.push(...checkSelectors(tree, profile), ...checkPatterns(tree, profile));
  } catch (error) {
    checks.push(check("slack", false, messageOf(error)));
  }
  const error = await hasNonTextContent().then(() => undefined, messageOf);
  checks.push(check("clipboard", !error, error ?? "its tools are installed"));
  const ocr = await loadOcr();
  return [...checks, check("ocr", ocr, ocr ? "installed" : `optional: ${OCR_INSTALL}`, "note")];
}

function checkSelectors(tree: UiNode, { selectors }: Profile): Check[] {
  return Object.entries(selectors).map(([name, selector]) => {
    const { length } = select(tree, selector);
    const needed = ["sidebar", "sidebarItem", "messages", "composer", "sendButton"].includes(name);
    const many = ["sidebarItem", "sendButton", "messages", "plainField", "plainDialog", "exit"].includes(name);
    const advice = needed ? "; open a channel that you can post in, or override it" : "; it may not be on screen";
    const detail = length === 0 ? `no match${advice}` : `${length} ${length === 1 ? "match" : "matches"}`;
    return check(`selectors.${name}`, many ? length : length === 1, detail, needed || length ? "fail" : "note");
  });
}

function checkPatterns(tree: UiNode, profile: Profile): Check[] {
  const conversation = conversationIn(tree.name, profile);
  if (!conversation) return [check("patterns.title", false, `finds no conversation in ${quote(tree.name)}`)];
  const pairs = [
    ["listName", "messages"],
    ["composerName", "composer"],
    conversation.isChannel
      ? (["threadName", "threadMessages"] as const)
      : (["directThreadName", "threadComposer"] as const),
  ] as const;
  const names = pairs.flatMap(([pattern, part]) =>
    select(tree, profile.selectors[part]).map(({ name }) =>
      check(`patterns.${pattern}`, labelMatches(name, profile.patterns[pattern], conversation), `on ${quote(name)}`),
    ),
  );
  const rows = select(tree, profile.selectors.messages).flatMap(rowsOf);
  const { length } = rows.filter((row) => isMessage(parseRow(row, profile)));
  return [
    check("patterns.title", true, describeConversation(conversation)),
    ...names,
    check("patterns.time", length, `${length} of ${rows.length} rows read as messages`, rows.length ? "fail" : "note"),
  ];
}
