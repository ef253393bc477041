import { createHmac, timingSafeEqual } from "node:crypto";

const MAX_SKEW_MS = 5 * 60_000;

/** Whether Slack signed this exact body within five minutes of `now`, which is in milliseconds. */
export function verifySignature(o: {
  signingSecret: string;
  timestamp: string | undefined;
  signature: string | undefined;
  body: string;
  now: number;
}): boolean {
  const fresh = /^\d+$/.test(o.timestamp ?? "") && Math.abs(o.now - Number(o.timestamp) * 1000) <= MAX_SKEW_MS;
  const given = /^v0=([0-9a-f]{64})$/.exec(o.signature ?? "")?.[1];
  if (!o.signingSecret || !fresh || !given) return false;
  const expected = createHmac("sha256", o.signingSecret).update(`v0:${o.timestamp}:${o.body}`).digest();
  return timingSafeEqual(Buffer.from(given, "hex"), expected);
}
