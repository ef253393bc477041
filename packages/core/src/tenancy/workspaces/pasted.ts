import { Problem } from "../../platform/errors/problem.ts";

/** By the names that Slack's own pages give them. */
export const LABELS = {
  clientId: "Client ID",
  clientSecret: "Client Secret",
  signingSecret: "Signing Secret",
  appToken: "App-Level Token",
  botToken: "Bot User OAuth Token",
};

export type Credential = keyof typeof LABELS;
export type Credentials = Partial<Record<Credential, string>>;

const MAX_LENGTH = 500;

/** What a value plainly is, and the boxes in which it belongs. The first match counts. */
const SHAPES: [pattern: RegExp, what: string, fits: Credential[]][] = [
  [/^xoxe\.xoxb-/, "a rotating bot token, which would stop working within 12 hours", []],
  [/^(xoxe\.)?xox[pcd]-/, "a person's own token, and the bot must never act as a person", []],
  [/^xoxe-/, "a refresh token", []],
  [/^xoxb-/, `the ${LABELS.botToken}`, ["botToken"]],
  [/^xapp-/, `an ${LABELS.appToken}`, ["appToken"]],
  [/^\d+\.\d+$/, `the ${LABELS.clientId}`, ["clientId"]],
  [/^A[A-Z\d]{8,12}$/, "the App ID", []],
  [/^[a-f\d]{32}$/, "one of the app's two secrets", ["clientSecret", "signingSecret"]],
  [/^[•●*]+$/, "the dots that hide a secret (press Show at Slack before you copy)", []],
];

const PREFIXES: Credentials = { botToken: "xoxb-", appToken: "xapp-" };

function readOne(field: Credential, typed: string): string | undefined {
  // No credential has a space or a quote in it, so any came from the terminal or the file that it was copied out of.
  const value = typed.replace(/[\s\p{Cf}"'`“”‘’]/gu, "").replace(/^SLACK_[A-Z_]+=/, "");
  if (!value) return undefined;
  const refuse = (why: string) => new Problem("invalid_credential", why, field);
  const [, what, fits] = SHAPES.find(([pattern]) => pattern.test(value)) ?? [];
  if (fits && !fits.includes(field)) {
    const fix = value.startsWith("xoxe.xoxb-") ? "Install the bot from setup instead." : `Give the ${LABELS[field]}.`;
    throw refuse(`That is ${what}. ${fix}`);
  }
  const prefix = PREFIXES[field];
  if (prefix && !value.startsWith(prefix)) throw refuse(`The ${LABELS[field]} starts with ${prefix}. Copy it again.`);
  if (value.length > MAX_LENGTH || /[^!-~]/.test(value)) throw refuse(`That is not a ${LABELS[field]}. Copy it again.`);
  return value;
}

/** Cleans credentials as people paste them, and names one that is in the wrong box. No message repeats a value. */
export function readCredentials(typed: Credentials): Credentials {
  const read: Credentials = {};
  for (const field of Object.keys(LABELS) as Credential[]) {
    const value = readOne(field, typed[field] ?? "");
    if (value) read[field] = value;
  }
  if (read.clientSecret && read.clientSecret === read.signingSecret) {
    const message = "That is the same as the Client Secret. The Signing Secret is the one below it at Slack.";
    throw new Problem("invalid_credential", message, "signingSecret");
  }
  return read;
}
