import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** A status, or a partial success that takes all but the records that `rejects` picks. */
type Answer = number | { rejects(record): boolean };

const recordIn = ({ body }) => JSON.parse(body.stringValue);

/** An OTLP/HTTP endpoint that reads JSON. `answer` can also be a function of a request's records, or "stall". */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    receiver.requests.push({ path: request.url, headers: request.headers, body });
    if (receiver.answer === "stall") return;
    const isJson = request.headers["content-type"] === "application/json";
    const logs = isJson ? JSON.parse(body.toString()).resourceLogs[0].scopeLogs[0].logRecords : [];
    const answer = typeof receiver.answer === "function" ? receiver.answer(logs.map(recordIn)) : receiver.answer;
    if (typeof answer === "number") {
      if (answer === 200) receiver.logs.push(...logs);
      // The exporter then gives up at once, where it would otherwise wait and try again.
      return response.writeHead(answer, { "retry-after": "3600" }).end();
    }
    // A response whose field 1 holds a message whose field 1 is 1.
    if (!isJson) return response.end(Buffer.from([0x0a, 2, 0x08, 1]));
    const taken = logs.filter((log) => !answer.rejects(recordIn(log)));
    receiver.logs.push(...taken);
    // JSON gives a 64-bit number as text.
    const rejectedLogRecords = String(logs.length - taken.length);
    response.end(JSON.stringify({ partialSuccess: { rejectedLogRecords, errorMessage: "A warning, at least" } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}`,
    answer: 200 as Answer | "stall" | ((records) => Answer),
    requests: [],
    logs: [],
    records: () => receiver.logs.map(recordIn),
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}
