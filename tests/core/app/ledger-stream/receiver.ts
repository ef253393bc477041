import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** An OTLP/HTTP endpoint for JSON. Set `answer` to a status to refuse with, or to "stall". */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    receiver.requests.push({ path: request.url, headers: request.headers, body });
    if (receiver.answer === "stall") return;
    if (receiver.answer === 200 && request.headers["content-type"] === "application/json")
      receiver.logs.push(...JSON.parse(body.toString()).resourceLogs[0].scopeLogs[0].logRecords);
    response.writeHead(receiver.answer).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}`,
    answer: 200 as number | "stall",
    requests: [],
    logs: [],
    records: () => receiver.logs.map(({ body }) => JSON.parse(body.stringValue)),
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}
