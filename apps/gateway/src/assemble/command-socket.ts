import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { Problem } from "@belay/core";
import { version } from "../../../../package.json";
import { explain } from "../cli/output.ts";
import { type OperationName, perform, type Site } from "./operations.ts";

// The embedded database admits one process, so while `serve` has it, commands run there. They talk in lines of JSON:
// the gateway's version, the command's request, and the gateway's answer. Only the data folder's owner can connect.

function converse(socket: Socket) {
  const lines = createInterface({ input: socket });
  const incoming = lines.on("error", () => {})[Symbol.asyncIterator]();
  socket.on("error", () => {}).on("close", () => lines.close());
  return {
    say: (message: unknown) => void socket.write(`${JSON.stringify(message)}\n`),
    /** Nothing, if the other side has gone. */
    hear: () =>
      incoming
        .next()
        .then(({ value }) => JSON.parse(value))
        .catch(() => undefined),
  };
}

/** The gateway's end. Until it is opened and once it is closed, callers are refused, and retry. */
export function commandSocket() {
  let site: Site | undefined;
  const running = new Map<AbortController, Promise<unknown>>();

  async function answer(socket: Socket) {
    const { say, hear } = converse(socket);
    if (site) say({ version });
    const request = site && (await hear());
    if (!site || !request) return void socket.destroy();
    const stop = new AbortController();
    socket.on("close", () => stop.abort());
    const outcome = perform(site, request.name, request.input, stop.signal).then(
      (result) => ({ result }),
      (error) => ({ fault: stop.signal.aborted ? "The gateway is stopping. Run this again." : explain(error) }),
    );
    running.set(stop, outcome);
    say(await outcome);
    running.delete(stop);
    socket.end();
  }

  return {
    take: (socket: Socket) => void answer(socket),
    open(ready: Site) {
      site = ready;
    },
    async close() {
      site = undefined;
      for (const stop of running.keys()) stop.abort();
      await Promise.all(running.values());
    },
  };
}

/** The command's end. It gives nothing if the holder takes no commands just now. */
export async function askHolder(socket: Socket, name: OperationName, input: unknown) {
  const { say, hear } = converse(socket);
  try {
    const greeting = await hear();
    if (!greeting) return undefined;
    if (greeting.version !== version)
      throw new Problem("version", `This is Belay ${version}, and ${greeting.version} is serving. Restart it first.`);
    say({ name, input });
    const answer: { result: unknown; fault?: string } | undefined = await hear();
    if (!answer) throw new Problem("cut_off", "The gateway stopped before it answered. Check whether this was done.");
    if (answer.fault) throw new Problem("refused", answer.fault);
    return answer;
  } finally {
    socket.destroy();
  }
}
