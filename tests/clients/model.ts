import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { until } from "../support/waiting.ts";

type Move = { say: string } | { tool: string; input: object; namespace?: string };

/** One turn as Anthropic's Messages API streams it. */
function messagesEvents(move: Move) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model: "scripted",
    content: [],
    usage,
  };
  const [content_block, delta] =
    "say" in move
      ? [
          { type: "text", text: "" },
          { type: "text_delta", text: move.say },
        ]
      : [
          { type: "tool_use", id: `toolu_${randomUUID()}`, name: move.tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(move.input) },
        ];
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "say" in move ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ];
}

/** The same for OpenAI's Responses API. */
function responsesEvents(move: Move) {
  const id = randomUUID();
  const item =
    "say" in move
      ? { type: "message", role: "assistant", id, content: [{ type: "output_text", text: move.say }] }
      : {
          type: "function_call",
          call_id: id,
          name: move.tool,
          namespace: move.namespace,
          arguments: JSON.stringify(move.input),
        };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
}

const APIS = { "/v1/messages": messagesEvents, "/v1/responses": responsesEvents };

/** A model on loopback. Each request of the agent's waits until the test gives it a move. */
export async function startModel() {
  const waiting = [];
  const server = createServer(async (request, response) => {
    const eventsOf = APIS[new URL(request.url, "http://model").pathname];
    if (!eventsOf || request.method !== "POST") return response.writeHead(404).end();
    const body = await json(request);
    function play(move: Move) {
      const events = eventsOf(move).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
      response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
    }
    // A request with no tools is the client's own, such as for a title.
    if (!body.tools?.length) return play({ say: "Shop" });
    const history = body.messages ?? body.input;
    const mine = history.findLastIndex(({ role, type }) => role === "assistant" || type === "function_call");
    waiting.push({ play, all: JSON.stringify(body), news: JSON.stringify(history.slice(mine + 1)) });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Answers the next request. It gives all that the model was shown, and what is new since the model's last move. */
    async turn(move: Move): Promise<{ all: string; news: string }> {
      const { play, ...seen } = await until(() => waiting.shift(), 60_000);
      play(move);
      return seen;
    },
  };
}
