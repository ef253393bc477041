import { type Agent, type Core, cancelTicket, DAY, latestTicket, type Ticket, takeCall, waitTool } from "@belay/core";
import type { DetailedTask, Task, TaskStore } from "@modelcontextprotocol/server/ext/tasks";

const POLL_MS = 2000;

/** A task is a view of a ticket and has its ID, so there is nothing more to store or to guard. */
function taskOf(taskId: string, ticket: Ticket): Task {
  return {
    taskId,
    status: "working",
    statusMessage:
      ticket.kind === "write" ? "Waiting for approval in Slack or in Belay's inbox" : "Waiting for an answer",
    createdAt: new Date(ticket.createdAt).toISOString(),
    lastUpdatedAt: new Date(ticket.endedAt ?? ticket.createdAt).toISOString(),
    ttlMs: (ticket.endedAt ?? ticket.expiresAt) + DAY - ticket.createdAt,
    pollIntervalMs: POLL_MS,
  };
}

export async function taskFor(core: Core, agent: Agent, id: string): Promise<Task | undefined> {
  const ticket = await latestTicket(core, agent, id);
  return ticket && taskOf(id, ticket);
}

export function ticketTasks(core: Core, agent: Agent): TaskStore {
  const exists = async (id: string) => (await latestTicket(core, agent, id)) !== undefined;
  return {
    create: () => Promise.reject(new Error("A task is made only from a ticket")),
    async get(id): Promise<DetailedTask | undefined> {
      const ticket = await latestTicket(core, agent, id);
      if (!ticket) return undefined;
      const task = taskOf(id, ticket);
      if (ticket.endedAt === null) return { ...task, status: "working" };
      const ended = { ...task, statusMessage: undefined };
      if (ticket.state === "cancelled") return { ...ended, status: "cancelled" };
      // The result is read like any other: filtered, and recorded.
      const result = await takeCall(core, agent, waitTool, { ticket: ticket.id });
      return { ...ended, status: "completed", result: { ...result } };
    },
    update: exists,
    cancel: async (id) => (await cancelTicket(core, agent, id)) || exists(id),
  };
}
