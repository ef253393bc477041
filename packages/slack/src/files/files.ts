import { Readable } from "node:stream";
import type { Dispatcher } from "undici";
import { slackOrigin } from "../app/hosts.ts";
import type { Budget } from "../budget/budget.ts";
import { SlackError, throttled } from "../error.ts";
import { type Exchange, exchange, type Reply } from "../http/exchange.ts";
import type { RequestContext } from "../types.ts";
import { TIER } from "../web-api/methods.ts";

const MAX_REDIRECTS = 3;
/** Room for a redirect's or an error's own body, however small the file is to be. */
const PAGE_BYTES = 256 * 1024;
const LONGEST_TRANSFER_MS = 600_000;

type Target = Pick<Exchange, "origin" | "path">;

export interface SlackFiles {
  /** Fails with "file_too_large", "file_host_refused" (not Slack's file host) or "file_access_denied". */
  download(context: RequestContext, url: string, options: { maxBytes: number }): Promise<Buffer>;
  /** Streams the bytes, which nobody sees until the upload is completed. An error from `body` is thrown as it is. */
  upload(
    context: RequestContext,
    uploadUrl: string,
    body: Uint8Array | AsyncIterable<Uint8Array>,
    length: number,
  ): Promise<void>;
}

export function createFiles(slackUrl: string, dispatcher: Dispatcher, budget: Budget): SlackFiles {
  // On Grid a download is redirected to the second, which wants the token too.
  const origins = [slackOrigin(slackUrl, "files"), slackOrigin(slackUrl, "files-origin")];
  const timeLeft = (context: RequestContext) => Math.min(context.deadline - performance.now(), LONGEST_TRANSFER_MS);

  /** A remote file's URL can point anywhere, so none is trusted for having come from Slack. */
  function onFileHost(url: string, method: string): Target {
    const parsed = URL.parse(url);
    if (!parsed || !origins.includes(parsed.origin) || parsed.protocol === "blob:")
      throw new SlackError("file_host_refused", method);
    return { origin: parsed.origin, path: parsed.pathname + parsed.search };
  }

  async function follow(context: RequestContext, method: string, first: Target, maxBytes: number): Promise<Buffer> {
    const headers = { authorization: `Bearer ${context.token}` };
    const request = { method, write: false, headers, maxBytes: Math.max(maxBytes, PAGE_BYTES) };
    for (let target = first, redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const reply = await exchange(dispatcher, { ...request, ...target, timeoutMs: timeLeft(context) }).catch(
        (error) => {
          throw error.code === "response_too_large" ? new SlackError("file_too_large", method) : error;
        },
      );
      const location = reply.status >= 300 && reply.status < 400 && reply.header("location");
      if (!location) {
        if (isSignInPage(reply)) throw new SlackError("file_access_denied", method);
        expectOk(reply, method);
        if (reply.body.length > maxBytes) throw new SlackError("file_too_large", method);
        return reply.body;
      }
      const next = URL.parse(location, target.origin + target.path);
      if (next?.searchParams.has("redir")) throw new SlackError("file_access_denied", method);
      target = onFileHost(next?.href ?? "", method);
    }
    throw new SlackError("too_many_redirects", method);
  }

  return {
    async download(context, url, { maxBytes }) {
      const method = "files.download";
      const target = onFileHost(url, method);
      const send = () => follow(context, method, target, maxBytes);
      return budget.run(context, { method, write: false, limit: method, perMinute: TIER[4], send });
    },

    async upload(context, uploadUrl, bytes, length) {
      const method = "files.upload";
      const target = onFileHost(uploadUrl, method);
      const headers = { "content-type": "application/octet-stream", "content-length": String(length) };
      let sourceError: unknown;
      async function* watched(source: AsyncIterable<Uint8Array>) {
        // A broken connection is thrown in at the `yield`, and is no fault of the source.
        let reading = true;
        try {
          for await (const chunk of source) {
            reading = false;
            yield chunk;
            reading = true;
          }
        } catch (error) {
          if (reading) sourceError = error;
          throw error;
        }
      }
      const send = async () => {
        const body = bytes instanceof Uint8Array ? bytes : Readable.from(watched(bytes), { objectMode: false });
        // Unshared bytes change nothing that anyone sees, so a failure is never an unknown outcome.
        const request = { method, write: false, ...target, headers, body, timeoutMs: timeLeft(context) };
        expectOk(await exchange(dispatcher, request), method);
      };
      await budget
        .run(context, { method, write: true, once: true, limit: method, perMinute: TIER[4], send })
        .catch((error) => {
          throw sourceError ?? error;
        });
    },
  };
}

function expectOk(reply: Reply, method: string): void {
  if (reply.status === 429) throw throttled(method, reply.header("retry-after"));
  if (reply.status === 401 || reply.status === 403) throw new SlackError("file_access_denied", method);
  if (reply.status !== 200) throw new SlackError(`http_${reply.status}`, method);
}

/** Slack answers a token that may not see a file with its sign-in page, under status 200. */
function isSignInPage(reply: Reply): boolean {
  if (!reply.header("content-type")?.startsWith("text/html") || reply.header("content-disposition")) return false;
  const page = reply.body.toString();
  return /<title>[^<]{0,200}Slack/.test(page) && /sign[ _-]?in/i.test(page);
}
