import { inputSchemaOf } from "../../calls/contract/arguments.ts";
import type { Tool } from "../../calls/contract/tool.ts";
import type { AgentConnection } from "../../platform/core/core.ts";
import { identitiesOf, levelCovers, levelOf } from "../../policy/decide/standing.ts";
import { actTool } from "./act.ts";
import { addReactionTool } from "./add-reaction.ts";
import { askTool } from "./ask.ts";
import { catchUpTool } from "./catch-up.ts";
import { deleteMessageTool } from "./delete-message.ts";
import { editMessageTool } from "./edit-message.ts";
import { listChannelsTool } from "./list-channels.ts";
import { listUsersTool } from "./list-users.ts";
import { manageChannelTool } from "./manage-channel.ts";
import { markReadTool } from "./mark-read.ts";
import { postMessageTool } from "./post-message.ts";
import { forwardReadTool } from "./read.ts";
import { readFileTool } from "./read-file.ts";
import { readMessagesTool } from "./read-messages.ts";
import { readThreadTool } from "./read-thread.ts";
import { replyThreadTool } from "./reply-thread.ts";
import { searchTool } from "./search.ts";
import { setStatusTool } from "./set-status.ts";
import { toolsTool } from "./tools.ts";
import { undoTool } from "./undo.ts";
import { uploadFileTool } from "./upload-file.ts";
import { waitTool } from "./wait.ts";
import { whoamiTool } from "./whoami.ts";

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
  markReadTool,
  setStatusTool,
  manageChannelTool,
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

/** The tools that a connection can use. It follows what was granted, so a lapsed sign-in still gets its fix named. */
export function offeredTools(agent: AgentConnection): Tool[] {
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
