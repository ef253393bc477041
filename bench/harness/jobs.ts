import { randomUUID } from "node:crypto";
import type { Channel } from "@belay/sandbox";
import { type Client, expectIn } from "./client.ts";
import type { Job, Server } from "./load.ts";
import { CONNECTIONS, type Office } from "./office.ts";
import type { Slack } from "./slack.ts";

/** The same two things, asked of either server. */
export interface Side {
  server: Server;
  read(channel: string, limit: number): Promise<string>;
  post(channel: string, text: string): Promise<string>;
}

export const belaySide = (server: Server, client: Client): Side => ({
  server,
  read: (channel, limit) => client.call("slack_read_messages", { channel, limit }),
  // As the bot, since the default approval mode would hold a post in the member's name.
  post: (channel, text) => client.call("slack_post_message", { channel, text, as: "bot" }),
});

export const peerSide = (peer: Server & { client: Client }): Side => ({
  server: peer,
  // Without the flag it leaves out messages that share a file, and the two would not be giving the same page.
  read: (channel_id, limit) =>
    peer.client.call("conversations_history", { channel_id, limit: String(limit), include_activity_messages: true }),
  post: (channel_id, text) => peer.client.call("conversations_add_message", { channel_id, text }),
});

/** Throws unless the answer gives the `ts` of each of these messages. */
export function expectMessages(text: string, messages: { ts: string }[]): string {
  const given = new Set(text.match(/\d{10}\.\d{6}/g));
  const missing = messages.find(({ ts }) => !given.has(ts));
  if (missing) throw new Error(`Message ${missing.ts} is missing from: ${text.slice(0, 600)}`);
  return text;
}

export async function readPage(side: Pick<Side, "read">, channel: Channel, limit: number, named = channel.id) {
  return expectMessages(await side.read(named, limit), channel.messages.slice(-limit));
}

/**
 * An audit that each call made one request of this method: none was cached, shared or repeated. It also fails if the
 * server kept reconnecting, since its CPU would then measure TLS.
 */
export const onceEach = (slack: Slack, method: string) => () => {
  const [before, handshakesBefore] = [slack.calls.count(method), slack.handshakes.count];
  return (calls: number) => {
    const made = slack.calls.count(method) - before;
    if (made !== calls) throw new Error(`${calls} calls made ${made} requests of ${method}.`);
    const handshakes = slack.handshakes.count - handshakesBefore;
    if (handshakes > 2 * CONNECTIONS + calls / 200)
      throw new Error(`${calls} calls made ${handshakes} TLS handshakes.`);
  };
};

/** Each connection has channels of its own, so no two reads in flight are alike. */
function channelsInTurn({ toRead }: Office) {
  const turns = new Array(CONNECTIONS).fill(0);
  return (connection: number) => toRead[(connection + CONNECTIONS * turns[connection]++) % toRead.length];
}

function reads(office: Office, side: Side, limit: number): Job {
  const next = channelsInTurn(office);
  return {
    server: side.server,
    call: (connection) => readPage(side, next(connection), limit),
    audit: onceEach(office.slack, "conversations.history"),
  };
}

function posts({ slack, toPost }: Office, side: Side): Job {
  return {
    server: side.server,
    async call(connection) {
      const [channel, mark] = [toPost[connection], randomUUID()];
      const answer = await side.post(channel.id, `The **nightly build** passed, and is ready for review. Run ${mark}`);
      const { ts, json } = channel.messages.at(-1);
      expectIn(answer, ts);
      // The peer leaves `text` empty.
      expectIn(JSON.stringify(json.blocks), mark);
    },
    audit: onceEach(slack, "chat.postMessage"),
  };
}

/** Twenty messages by way of Slack's own MCP server. */
export function forwardedReads(office: Office): Job {
  const next = channelsInTurn(office);
  const read = (channel_id: string, limit: number) =>
    office.client.call("slack_read", { tool: "slack_read_channel", arguments: { channel_id, limit } });
  return {
    server: office.gateway,
    call: (connection) => readPage({ read }, next(connection), 20),
    audit: onceEach(office.slack, "mcp:tools/call"),
  };
}

export const SCENARIOS = {
  read20: { title: "Read 20", job: (office: Office, side: Side) => reads(office, side, 20) },
  read100: { title: "Read 100", job: (office: Office, side: Side) => reads(office, side, 100) },
  post: { title: "Post", job: posts },
};

/** Every scenario, as Belay does it. */
export function belayJobs(office: Office): Record<string, Job & { title: string }> {
  const side = belaySide(office.gateway, office.client);
  return {
    ...Object.fromEntries(
      Object.entries(SCENARIOS).map(([name, { title, job }]) => [name, { title, ...job(office, side) }]),
    ),
    forwarded: { title: "Forwarded read", ...forwardedReads(office) },
  };
}
