import { type FetchFunction, type Logger, LogLevel, WebAPIRequestError, type WebClientOptions } from "@slack/web-api";

const ignore = () => {};

/** Slack's SDKs log secrets and message text, and report every failure by throwing as well. */
export const silentLogger: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

/** By default WebClient repeats writes, halts all calls on one 429, and sends the token to any URL. */
export const SAFE_OPTIONS = {
  logger: silentLogger,
  retryConfig: { retries: 0 },
  rejectRateLimitedCalls: true,
  allowAbsoluteUrls: false,
  maxRequestConcurrency: Number.POSITIVE_INFINITY,
} satisfies WebClientOptions;

/** WebClient wraps whatever its `fetch` throws. */
export const unwrap = (error: unknown): unknown => (error instanceof WebAPIRequestError ? error.original : error);

const NO_HEADERS = { get: () => null, entries: () => [] };

/** As much of a 200 response as WebClient reads, at a fraction of the cost of a real `Response`. */
export function jsonResponse(body: object): Awaited<ReturnType<FetchFunction>> {
  const text = JSON.stringify(body);
  return {
    ok: true,
    status: 200,
    statusText: "OK",
    url: "",
    headers: NO_HEADERS,
    text: async () => text,
    json: async () => body,
    arrayBuffer: () => new Response(text).arrayBuffer(),
  };
}
