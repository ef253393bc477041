import { HOOK_TOOL, TARGET_FIELDS } from "@belay/core";
import { version } from "../../../../package.json";

/** What the Connect page has members call Belay in their client. The hooks use that connection. */
export const serverName = (slug: string) => `slack-${slug}`;

const needsOf = (slug: string) => `The connection ${serverName(slug)} must have the bot and level "send".`;

const QUICK_SECONDS = 10;
/** Codex hangs up sooner, at its `tool_timeout_sec` for the server. */
export const HOLD_SECONDS = 12 * 3600;

/** `fields` names, for each of the tool's arguments, the field of the client's event that fills it. */
function hook(
  client: "claude" | "codex",
  slug: string,
  event: string,
  seconds: number,
  fields: Record<string, string> = {},
) {
  const filled = Object.entries({ session: "session_id", folder: "cwd", ...fields });
  const input = {
    client,
    event,
    seconds,
    ...Object.fromEntries(filled.map(([name, field]) => [name, `\${${field}}`])),
  };
  return { type: "mcp_tool", server: serverName(slug), tool: HOOK_TOOL, timeout: seconds, input };
}

type Hooks = [event: string, seconds: number, fields?: Record<string, string>, matcher?: string][];

const CALL = { tool: "tool_name", input: "tool_input" };
const LAST_MESSAGE = { message: "last_assistant_message" };

/** After a call, a hook sends only what tells it from other calls, and so never a file's content. */
function afterCall(event: string): Hooks {
  const call = { tool: "tool_name", subagent: "agent_id" };
  const targeted = Object.entries(TARGET_FIELDS).map(([field, tools]): Hooks[number] => {
    return [event, QUICK_SECONDS, { ...call, target: `tool_input.${field}` }, `^(${tools.join("|")})$`];
  });
  return [...targeted, [event, QUICK_SECONDS, call, `^(?!(${Object.values(TARGET_FIELDS).flat().join("|")})$)`]];
}

const CLAUDE_HOOKS: Hooks = [
  ["PermissionRequest", HOLD_SECONDS, { ...CALL, subagent: "agent_id" }],
  ["Stop", HOLD_SECONDS, { ...LAST_MESSAGE, background: "background_tasks" }],
  ["StopFailure", QUICK_SECONDS, LAST_MESSAGE],
  ["Notification", QUICK_SECONDS, { message: "message" }, "permission_prompt|elicitation_dialog"],
  ["UserPromptSubmit", QUICK_SECONDS],
  // A Yes at the keyboard does not end the permission hook, so these retire its card.
  ...afterCall("PostToolUse"),
  ...afterCall("PostToolUseFailure"),
];

const CODEX_HOOKS: Hooks = [
  ["PermissionRequest", HOLD_SECONDS, CALL],
  ["PreToolUse", HOLD_SECONDS, CALL, "request_user_input"],
  ["Stop", HOLD_SECONDS, LAST_MESSAGE],
];

/** A whole plugin in one file. It holds only hooks, so it adds no server, tool or credential. */
export function claudePlugin(slug: string) {
  const hooks: Record<string, object[]> = {};
  for (const [event, seconds, fields, matcher] of CLAUDE_HOOKS)
    hooks[event] = [...(hooks[event] ?? []), { matcher, hooks: [hook("claude", slug, event, seconds, fields)] }];
  const description = `Brings permission prompts, questions and last messages to your Slack DM while you are away. ${needsOf(slug)}`;
  return { name: `belay-${slug}`, version, description, author: { name: "Belay" }, hooks };
}

/** The first line of Codex's configuration, by which the install command knows that it is there already. */
export const codexMarker = (slug: string) => `# Belay relay for ${slug}.`;

/** Strings and numbers are written the same in TOML as in JSON. */
const inlineToml = (value: unknown): string =>
  typeof value === "object" && value !== null
    ? `{ ${Object.entries(value)
        .map(([name, inner]) => `${name} = ${inlineToml(inner)}`)
        .join(", ")} }`
    : JSON.stringify(value);

/** Tables to append to Codex's `config.toml`. They add to any hooks that it has. */
export function codexConfig(slug: string): string {
  const tables = CODEX_HOOKS.flatMap(([event, seconds, fields, matcher]) => [
    `[[hooks.${event}]]`,
    ...(matcher ? [`matcher = ${inlineToml(matcher)}`] : []),
    `hooks = [${inlineToml(hook("codex", slug, event, seconds, fields))}]`,
  ]);
  return ["", `${codexMarker(slug)} ${needsOf(slug)}`, ...tables, ""].join("\n");
}
