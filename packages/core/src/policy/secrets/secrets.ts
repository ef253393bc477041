import { CODE, NAMED_FORMATS, type SecretKind, TOKEN_FORMATS } from "./formats.ts";

export interface Secret {
  kind: SecretKind;
  start: number;
  end: number;
}

/** Looks for all the formats in one pass, and only at a match asks which one it was. */
function finder(formats: readonly { kind: SecretKind; pattern: RegExp }[], flags: string) {
  const any = new RegExp(formats.map(({ pattern }) => pattern.source).join("|"), `g${flags}`);
  const each = formats.map(({ kind, pattern }) => ({ kind, pattern: new RegExp(pattern.source, `dy${flags}`) }));
  return (text: string, found: Secret[]) => {
    any.lastIndex = 0;
    for (let match = any.exec(text); match; match = any.exec(text)) {
      for (const { kind, pattern } of each) {
        pattern.lastIndex = match.index;
        const [start, end] = pattern.exec(text)?.indices?.at(-1) ?? [];
        if (start === undefined || end === undefined) continue;
        if (kind !== "credential" || !CODE.test(text.slice(start, end))) found.push({ kind, start, end });
        break;
      }
    }
  };
}

const findTokens = finder(TOKEN_FORMATS, "");
const findNamed = finder(NAMED_FORMATS, "i");

/** The secrets in a text, in order. Those that overlap are one. */
export function findSecrets(text: string): Secret[] {
  const found: Secret[] = [];
  findTokens(text, found);
  findNamed(text, found);
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.end) secrets.push(secret);
    else {
      last.end = Math.max(last.end, secret.end);
      if (last.kind === "credential" || isCredential(secret)) last.kind = secret.kind;
    }
  }
  return secrets;
}

/** So much of a secret is enough to tell that it is one, so a stream can be scanned in pieces that overlap by it. */
export const LONGEST_SECRET = 512;

/** Never uploaded, whoever approves. */
export const isCredential = ({ kind }: Secret): boolean => kind === "Slack token" || kind === "private key";

export const looksSecret = (text: string): boolean => findSecrets(text).length > 0;
