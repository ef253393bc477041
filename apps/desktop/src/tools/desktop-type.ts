import { assertPlainMessage } from "../guard/destination.ts";
import { Guard } from "../guard/guard.ts";
import { quote } from "../quote.ts";
import { Refusal } from "../refusal.ts";
import { describe, singleMatch } from "../screen/outline.ts";
import { paste } from "../screen/paste.ts";
import { parseSelector } from "../selector/parse.ts";
import { select } from "../selector/select.ts";
import { defineTool, fields } from "./tool.ts";

export const desktopType = defineTool({
  name: "desktop_type",
  description: "Put text into a text box, without pressing Enter. To send a message, slack_send_message is safer.",
  effect: "writes",
  input: { selector: fields.selector, text: fields.text, window: fields.window },
  async run({ selector, text, window: title }, { app, settings, signal }) {
    const parsed = parseSelector(selector);
    const window = await app.raise(title);
    const guard = await Guard.of(window, settings);
    const field = singleMatch(select(guard.tree, parsed));
    if (!field.isField()) throw new Refusal(`${describe(field)} is not a text box. Try role:Edit.`);
    guard.assertTarget(field);
    const isComposer = guard.isComposer(field);
    if (isComposer) assertPlainMessage(text, settings);
    const result = await paste(window, field, text, (draft) => {
      if (isComposer && draft) throw new Refusal("There is a draft in that composer, and it was left alone.");
      guard.assertUnchanged();
      signal.throwIfAborted();
    });
    if (!result) throw new Refusal("The text was pasted, but the box is still empty.");
    return `${quote(field.name)} now holds ${quote(result)}.`;
  },
});
