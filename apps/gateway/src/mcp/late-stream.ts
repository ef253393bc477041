const STREAM_HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

/**
 * Answers a 2025 client with plain JSON, unless its call reports progress first. Only then does the answer become a
 * stream, which costs more than a quick call does.
 */
export function lateStream() {
  const encoder = new TextEncoder();
  let events: ReadableStreamDefaultController<Uint8Array> | undefined;
  let ended = false;
  let begin: (response: Response) => void;
  const begun = new Promise<Response>((resolve) => {
    begin = resolve;
  });

  function send(message: unknown): void {
    if (ended) return;
    if (!events) {
      const body = new ReadableStream<Uint8Array>({
        start(controller) {
          events = controller;
        },
        cancel() {
          ended = true;
        },
      });
      begin(new Response(body, { headers: STREAM_HEADERS }));
    }
    events?.enqueue(encoder.encode(`event: message\ndata: ${JSON.stringify(message)}\n\n`));
  }

  async function finish(answer: Response): Promise<Response> {
    if (events) {
      for (const message of [await answer.json()].flat()) send(message);
      if (!ended) events.close();
    }
    ended = true;
    return answer;
  }

  return {
    notify: (notice: object) => send({ jsonrpc: "2.0", ...notice }),
    /** Takes the transport's JSON answer, and gives the response to send. */
    respond(answer: Promise<Response>): Promise<Response> {
      const finished = answer.then(finish);
      finished.catch((error) => events?.error(error));
      return Promise.race([begun, finished]);
    },
  };
}
