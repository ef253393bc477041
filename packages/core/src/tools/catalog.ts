import { inputSchemaOf } from "../calls/arguments.ts";
import type { Agent } from "../core.ts";
import { identitiesOf, levelCovers, levelOf } from "../policy/standing.ts";
import { actTool } from "./catalog/act.ts";
import { addReactionTool } from "./catalog/add-reaction.ts";
import { askTool } from "./catalog/ask.ts";
import { catchUpTool } from "./catalog/catch-up.ts";
import { deleteMessageTool } from "./catalog/delete-message.ts";
import { editMessageTool } from "./catalog/edit-message.ts";
import { listChannelsTool } from "./catalog/list-channels.ts";
import { listUsersTool } from "./catalog/list-users.ts";
import { postMessageTool } from "./catalog/post-message.ts";
import { forwardReadTool } from "./catalog/read.ts";
import { readFileTool } from "./catalog/read-file.ts";
import { readMessagesTool } from "./catalog/read-messages.ts";
import { readThreadTool } from "./catalog/read-thread.ts";
import { replyThreadTool } from "./catalog/reply-thread.ts";
import { searchTool } from "./catalog/search.ts";
import { toolsTool } from "./catalog/tools.ts";
import { undoTool } from "./catalog/undo.ts";
import { uploadFileTool } from "./catalog/upload-file.ts";
import { waitTool } from "./catalog/wait.ts";
import { whoamiTool } from "./catalog/whoami.ts";
import type { AnyWriteTool, Tool } from "./tool.ts";

export const TOOLS: Tool[] = [
  listChannelsTool,
  listUsersTool,
  readMessagesTool,
  readThreadTool,
  postMessageTool,
  replyThreadTool,
  addReactionTool,
  editMessageTool,
  deleteMessageTool,
  uploadFileTool,
  toolsTool,
  forwardReadTool,
  actTool,
  searchTool,
  catchUpTool,
  readFileTool,
  undoTool,
  whoamiTool,
  askTool,
  waitTool,
];

export const toolNamed = (name: string): Tool | undefined => TOOLS.find((tool) => tool.name === name);

/** For a ticket or a receipt, which name the tool that made them. */
export function writeToolNamed(name: string): AnyWriteTool {
  const tool = toolNamed(name);
  if (tool?.access !== "write") throw new Error(`No write tool is named ${name}`);
  return tool;
}

/** The tools that a connection can use. It follows what was granted, so a lapsed sign-in still gets its fix named. */
export function offeredTools(agent: Agent): Tool[] {
  const identities = identitiesOf(agent);
  return TOOLS.filter(
    (tool) =>
      levelCovers(levelOf(agent), tool.level) &&
      tool.identities.some((identity) => identities.includes(identity)) &&
      !agent.workspace.settings.disabledTools.includes(tool.name),
  );
}

/** A tool as MCP lists it. `as` is left out where there is no choice to make, though it is always accepted. */
export function definitionOf(tool: Tool, bothIdentities = true) {
  const { properties, ...schema } = inputSchemaOf(tool);
  const { as, ...others } = properties;
  const choice = bothIdentities && tool.identities.length > 1;
  const openWorldHint = !(tool.access === "read" && tool.local && tool.scopes.length === 0);
  return {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: { ...schema, properties: choice ? properties : others },
    annotations:
      tool.access === "read"
        ? { readOnlyHint: true, openWorldHint }
        : { readOnlyHint: false, destructiveHint: Boolean(tool.destructive), openWorldHint },
  };
}
