import { setMaxListeners } from "node:events";
import { createBudget, type Sleep } from "./budget/budget.ts";
import { BACKGROUND_SHARE, BULK_SHARE, type Room, type Share } from "./budget/pacer.ts";
import type { Use } from "./budget/usage.ts";
import { openSocket, type SlackSocket, type SocketOptions } from "./events/socket.ts";
import { createFiles, type SlackFiles } from "./files/files.ts";
import { createDispatcher } from "./http/dispatcher.ts";
import { createMcp, type SlackMcp } from "./mcp/mcp.ts";
import { createOAuth, type SlackOAuth } from "./oauth/oauth.ts";
import type { Log, SentCall } from "./types.ts";
import { type Call, createCall } from "./web-api/call.ts";
import type { Method } from "./web-api/method-types.ts";
import { callsPerMinute, limitOf } from "./web-api/methods.ts";

export interface Slack {
  url: string;
  /** Every Web API call goes through here. A result is the caller's own, even where the request was shared. */
  call: Call;
  /** Says that something changed in Slack, so that no new read shares one that started before. */
  forgetReads(workspace: string): void;
  budget: {
    /** Applies a pause that another replica was given by Slack. `until` is on the injected clock. */
    pause(key: string, until: number): void;
    /** Called for each 429 that this replica gets. */
    onPause(listener: (key: string, until: number) => void): void;
    /** How many spare calls of a method a workspace may make now. */
    room(workspace: string, method: Method): Room;
    /** How many more calls of a method a long run of ordinary calls should make now. Nothing enforces it. */
    bulkRoom(workspace: string, method: Method): Room;
    /** Counts the calls that another replica made. */
    addUsage(uses: Use[]): void;
    /** Called with this replica's calls: at once for background and spare ones, and in batches for the rest. */
    onUsage(listener: (uses: Use[]) => void): void;
  };
  /** Called for each request that is really sent. */
  onCall(listener: (call: SentCall) => void): void;
  mcp: SlackMcp;
  files: SlackFiles;
  oauth: SlackOAuth;
  openSocket(options: SocketOptions): SlackSocket;
  /** Ends sockets, waits and requests at once, so let calls finish first. */
  close(): Promise<void>;
}

/** `url` is https://slack.com, GovSlack or the sandbox. */
export function createSlack(o: { url: string; mcpUrl: string; now: () => number; sleep?: Sleep; log: Log }): Slack {
  const url = o.url.replace(/\/$/, "");
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const dispatcher = createDispatcher();
  const budget = createBudget(o.now, closing.signal, o.sleep);
  const call = createCall(url, dispatcher, budget);
  const sockets = new Set<SlackSocket>();
  const roomOf = (share: Share) => (workspace: string, method: Method) =>
    budget.room(`${workspace} ${limitOf(method, {})}`, callsPerMinute(method), share);

  return {
    url,
    call,
    forgetReads: budget.flights.forget,
    budget: {
      pause: budget.pause,
      onPause: budget.onPause,
      room: roomOf(BACKGROUND_SHARE),
      bulkRoom: roomOf(BULK_SHARE),
      addUsage: budget.addUsage,
      onUsage: budget.onUsage,
    },
    onCall: budget.onCall,
    mcp: createMcp(o.mcpUrl, dispatcher, budget),
    files: createFiles(url, dispatcher, budget),
    oauth: createOAuth(url, call, o.now),
    openSocket(options) {
      const socket = openSocket({ call, dispatcher, log: o.log }, options);
      sockets.add(socket);
      return {
        close() {
          sockets.delete(socket);
          return socket.close();
        },
      };
    },
    async close() {
      closing.abort();
      await Promise.all([...sockets].map((socket) => socket.close()));
      await dispatcher.destroy();
    },
  };
}
