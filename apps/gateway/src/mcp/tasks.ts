import {
  type AgentConnection,
  type Core,
  callTool,
  cancelTicket,
  DAY,
  latestTicket,
  type Ticket,
  waitingText,
  waitTool,
} from "@belay/core";
import type { DetailedTask, Task, TaskStore } from "@modelcontextprotocol/server/ext/tasks";

const POLL_MS = 2000;

/** A task's result is read as `slack_wait` reads it, but is no use of that tool, which an admin may switch off. */
const taskResult = { ...waitTool, name: "tasks/get" };

/**
 * A task is a view of a ticket and has its ID, so there is nothing more to store or to guard. A remark completes a
 * task and leaves its ticket open, so the next task's ID also counts the replies that the agent has been shown.
 */
function parseTaskId(taskId: string) {
  const [, ticketId = "", shown = "0"] = /^(\w+)(?:\.(\d+))?$/.exec(taskId) ?? [];
  return { ticketId, shown: Number(shown) };
}

function taskOf(core: Core, taskId: string, ticket: Ticket): Task {
  return {
    taskId,
    status: "working",
    statusMessage: waitingText(core, ticket),
    createdAt: new Date(ticket.createdAt).toISOString(),
    lastUpdatedAt: new Date(ticket.endedAt ?? ticket.createdAt).toISOString(),
    ttlMs: (ticket.endedAt ?? ticket.expiresAt) + DAY - ticket.createdAt,
    pollIntervalMs: POLL_MS,
  };
}

export async function taskFor(core: Core, agent: AgentConnection, id: string): Promise<Task | undefined> {
  const ticket = await latestTicket(core, agent, id);
  return ticket && taskOf(core, ticket.repliesShown > 0 ? `${id}.${ticket.repliesShown}` : id, ticket);
}

export function ticketTasks(core: Core, agent: AgentConnection, options?: Parameters<typeof callTool>[4]): TaskStore {
  const ticketOf = (id: string) => latestTicket(core, agent, parseTaskId(id).ticketId);
  const exists = async (id: string) => (await ticketOf(id)) !== undefined;
  return {
    create: () => Promise.reject(new Error("A task is made only from a ticket")),
    async get(id): Promise<DetailedTask | undefined> {
      const ticket = await ticketOf(id);
      if (!ticket) return undefined;
      const task = taskOf(core, id, ticket);
      if (ticket.endedAt === null && ticket.replyCount <= parseTaskId(id).shown) return { ...task, status: "working" };
      const ended = { ...task, statusMessage: undefined };
      if (ticket.state === "cancelled") return { ...ended, status: "cancelled" };
      // The result is read like any other: filtered, and recorded.
      const { content, isError } = await callTool(
        core,
        agent,
        taskResult,
        { ticket: ticket.id },
        { ...options, detach: true },
      );
      return { ...ended, status: "completed", result: { content, isError } };
    },
    update: exists,
    cancel: async (id) => (await cancelTicket(core, agent, parseTaskId(id).ticketId)) || exists(id),
  };
}
