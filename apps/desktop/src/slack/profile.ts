import { readFileSync } from "node:fs";
import { z } from "zod";
import { messageOf, Refusal } from "../refusal.ts";
import { parseChord } from "../screen/keys.ts";
import { parseSelector } from "../selector/parse.ts";

const SIDEBAR = 'name:"Channels and direct messages"';
const SWITCHER = "role:ComboBox && name:Query";
const THREAD = '(text:"Thread in " || text:"Thread with ")';
const KINDS = ["(channel", "(private channel", "(shared channel", "(direct message", "(group direct message"];

/** All that the companion assumes about Slack's layout and language. */
export const DEFAULT_PROFILE = {
  selectors: {
    sidebar: `role:Tree && ${SIDEBAR}`,
    sidebarItem: "role:TreeItem && !attr:expanded=true && !attr:expanded=false",
    messages: `role:List && (${KINDS.map((kind) => `name:"${kind}"`).join(" || ")}) && !${THREAD}`,
    composer: 'role:Edit && text:"Message to "',
    sendButton: 'role:Button && (name:"Send now" || name:"Send message")',
    threadMessages: `role:List && ${THREAD}`,
    threadComposer: 'role:Edit && text:"Reply"',
    switcher: SWITCHER,
    // Shown in every view, so that its absence points to a modal or another language.
    activityTab: "role:Tab && name:Activity",
    // Windows gives one role to text boxes of one line and of many, so there a search box must say what it is.
    plainField: `role:ComboBox || ${process.platform === "win32" ? "role:Edit && text:Search" : "role:text_field"}`,
    plainDialog: `role:Menu || role:Dialog && has:(${SWITCHER})`,
    exit: "role:TreeItem || role:Tab || role:Button && (attr:name=Close || attr:name=Cancel)",
  },
  patterns: {
    title: String.raw`^(?:[!*] ?)?(?<name>.+) \((?:(?<channel>(?:Private |Shared )?Channel)|DM)\) - (?<workspace>.+?)(?: - \d+ new items?)? - Slack`,
    composerName: "^Message to #?(?<name>.+)$",
    listName: String.raw`^(?:Recent history in )?#?(?<name>.+) \([^()]*\)$`,
    threadName: String.raw`^Thread in #?(?<name>.+?)(?: \([^()]*\))?$`,
    directThreadName: "^Reply to thread with (?<name>.+)$",
    time: String.raw`\d[:.]\d\d`,
    unread: String.raw`unread|new message|(?:\d|has) (?:new )?(?:notification|mention)`,
    replyCount: String.raw`^\[?(?<count>\d+) repl(?:y|ies)`,
  },
  shortcuts: [
    ...["K", "G", "F", "A", "Z", "B", "I", ".", "/", "Enter", ..."123456789"].map((key) => `Ctrl+${key}`),
    ...["A", "H", "K", "L", "M", "T", "Space"].map((key) => `Ctrl+Shift+${key}`),
    ...["Up", "Down", "Shift+Up", "Shift+Down"].map((key) => `Alt+${key}`),
  ],
};

/** A string that `parse` accepts, as what it makes of it. */
const parsedBy = <T>(parse: (source: string) => T) =>
  z.string().transform((source, context) => {
    try {
      return parse(source);
    } catch (error) {
      context.addIssue({ code: "custom", message: messageOf(error) });
      return z.NEVER;
    }
  });

function section<Key extends string, T>(defaults: Record<Key, string>, parse: (source: string) => T) {
  const keys = Object.keys(defaults) as Key[];
  const entries = z.record(z.enum(keys), parsedBy(parse));
  return z.preprocess((given: object | undefined) => ({ ...defaults, ...given }), entries).prefault({});
}

const schema = z.strictObject({
  selectors: section(DEFAULT_PROFILE.selectors, parseSelector),
  patterns: section(DEFAULT_PROFILE.patterns, (source) => new RegExp(source, "i")),
  shortcuts: z.array(parsedBy((source) => parseChord(source) && source)).default(DEFAULT_PROFILE.shortcuts),
});

export type Profile = z.output<typeof schema>;

/** The default profile, with whatever a JSON file overrides. */
export function loadProfile(file?: string): Profile {
  try {
    return schema.parse(file ? JSON.parse(readFileSync(file, "utf8").trim()) : {});
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Refusal(`The profile ${file} cannot be used. \`belay-desktop profile\` prints a good one.\n${reason}`);
  }
}
