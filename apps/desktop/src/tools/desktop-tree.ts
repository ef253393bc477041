import { quote } from "../quote.ts";
import { outline } from "../screen/outline.ts";
import { parseSelector } from "../selector/parse.ts";
import { select } from "../selector/select.ts";
import { defineTool, fields, integer, optional } from "./tool.ts";

export const desktopTree = defineTool({
  name: "desktop_tree",
  description: "Show the accessibility tree of Slack's window, or the parts of it that a selector matches.",
  effect: "reads",
  input: {
    selector: fields.optionalSelector,
    depth: optional(integer(0, 50), "Levels to show"),
    window: fields.window,
  },
  async run(input, { app }) {
    const selector = parseSelector(input.selector ?? "process:Slack");
    const window = await app.raise(input.window);
    const matches = new Set(select(await window.tree(), selector));
    const roots = [...matches].filter((node) => !node.ancestors().some((each) => matches.has(each)));
    const others = (await app.windows()).filter((each) => each !== window);
    const tree = outline(roots, input.depth ?? 50) || "Nothing matches that selector.";
    return [tree, ...others.map(({ title }) => `Another window: ${quote(title)}`)].join("\n");
  },
});
