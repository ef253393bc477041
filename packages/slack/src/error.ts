interface Details {
  unknown?: boolean;
  retryAfter?: number;
  needed?: string;
  link?: string;
}

/** A failed request to Slack. It never holds a token, arguments or message text, so it is safe to log. */
export class SlackError extends Error {
  override name = "SlackError";
  /** Slack's own error, or one of ours such as "ratelimited", "unreachable", "timeout" or "http_500". */
  readonly code: string;
  readonly method: string;
  /** True for a write that may have happened. False when it certainly did not. */
  readonly unknown: boolean;
  /** Seconds until it is worth trying again. */
  readonly retryAfter?: number;
  /** The scope that the token lacks. */
  readonly needed?: string;
  /** Where an admin can mend it. */
  readonly link?: string;

  constructor(code: string, method: string, details: Details = {}) {
    super(`Slack's ${method} failed: ${code}`);
    this.code = code;
    this.method = method;
    this.unknown = details.unknown ?? false;
    this.retryAfter = details.retryAfter;
    this.needed = details.needed;
    this.link = details.link;
  }
}

const FAULT = /^(unreachable|timeout|bad_response|http_5\d\d|internal_error|fatal_error|service_unavailable)$/;

/** A fault is no verdict on the request: a read is worth repeating, and a write that met one may have happened. */
export const isFault = (code: string): boolean => FAULT.test(code);

/** The error for a request that reached Slack. */
export function failure(code: string, request: { method: string; write: boolean }, details?: Details): SlackError {
  return new SlackError(code, request.method, { ...details, unknown: request.write && isFault(code) });
}

const DEFAULT_RETRY_SECONDS = 5;

export function throttled(method: string, retryAfterHeader?: string): SlackError {
  const seconds = Number.parseInt(retryAfterHeader ?? "", 10);
  const retryAfter = Number.isNaN(seconds) ? DEFAULT_RETRY_SECONDS : Math.max(seconds, 1);
  return new SlackError("ratelimited", method, { retryAfter });
}
