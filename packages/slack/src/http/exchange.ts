import type { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { SlackError } from "../error.ts";

const MAX_REPLY_BYTES = 32 * 1024 * 1024;

export interface Exchange {
  /** Slack's name for what is being done, for errors. */
  method: string;
  write: boolean;
  origin: string;
  path: string;
  headers: Record<string, string>;
  /** With none, the request is a GET. */
  body?: string | Uint8Array | Readable;
  timeoutMs: number;
  maxBytes?: number;
  /** Lets a stream that stays open be answered early. It sees each chunk in order. */
  isComplete?(chunk: Buffer, reply: Head): boolean;
}

export interface Head {
  status: number;
  header(name: string): string | undefined;
}

export interface Reply extends Head {
  body: Buffer;
}

/**
 * One HTTP request, never repeated or redirected. It uses undici's handler interface, which costs least and tells
 * when the request goes on the wire: a write that fails before then certainly did not happen.
 */
export function exchange(dispatcher: Dispatcher, request: Exchange): Promise<Reply> {
  const { origin, path, headers, body, maxBytes = MAX_REPLY_BYTES } = request;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let head: Head;
    let onWire: Dispatcher.DispatchController | undefined;
    let failed: SlackError | undefined;

    const succeed = () => resolve({ body: Buffer.concat(chunks, size), ...head });
    const fail = (code: string) => {
      if (failed) return;
      clearTimeout(timer);
      failed = new SlackError(code, request.method, { unknown: request.write && onWire !== undefined });
      reject(failed);
      onWire?.abort(failed);
    };
    const timer = setTimeout(fail, Math.ceil(request.timeoutMs), "timeout");

    dispatcher.dispatch(
      { origin, path, headers, body, method: body === undefined ? "GET" : "POST" },
      {
        onRequestStart(controller) {
          if (failed) controller.abort(failed);
          else onWire = controller;
        },
        onResponseStart(_controller, status, received) {
          head = { status, header: (name) => received[name]?.toString() };
        },
        onResponseData(_controller, chunk) {
          size += chunk.length;
          if (size > maxBytes) return fail("response_too_large");
          chunks.push(chunk);
          if (request.isComplete?.(chunk, head)) succeed();
        },
        onResponseEnd() {
          clearTimeout(timer);
          succeed();
        },
        onResponseError: () => fail("unreachable"),
      },
    );
  });
}
