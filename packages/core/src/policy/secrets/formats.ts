// Two rules keep a scan fast and linear. A pattern starts with plain characters, by which the engine skips ahead. And
// each repetition is bounded, or ends its pattern, where it cannot fail and be tried again.

/** A token whose prefix is not within a word, though it may follow an escape such as `\n` or `%20`. */
const token = (prefix: string, rest: RegExp) =>
  new RegExp(String.raw`${prefix}(?<![A-Za-z\d](?<!\\[nrt]|%[\dA-F]{2})${prefix})${rest.source}`);

const KEY_LABEL = /[A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-{0,5}/.source;
const LINE_BREAK = /(?:[\s>]|\\[nr]){1,20}/.source;
const KEY_LINE = /(?:[A-Za-z\d+/=]{16,4000}|(?:Proc-Type|DEK-Info): [\w,-]{1,80})/.source;
/** It stops at the next five hyphens, so no stretch of text is scanned for two keys. */
const UP_TO_END = "(?:[^-]|-(?!----)){0,12000}";
const KEY = `-----BEGIN ${KEY_LABEL}(?:${UP_TO_END}-----END ${KEY_LABEL}|(?:${LINE_BREAK}${KEY_LINE}){0,200})`;
/** What is left of a key whose start is on another page or in another message. */
const KEY_END = `-----END ${KEY_LABEL}(?<=((?:${KEY_LINE}${LINE_BREAK}){1,200}(?:[\\w+/=]{1,15}${LINE_BREAK})?)-----END ${KEY_LABEL})`;

/** The secret is a pattern's one group, or else its whole match. */
export const TOKEN_FORMATS = [
  { kind: "Slack token", pattern: /xox[abeprs][-.][\w.-]{9,}[\w-]|xapp-\d-\w{8}[\w-]*/ },
  { kind: "private key", pattern: new RegExp(KEY) },
  { kind: "private key", pattern: new RegExp(KEY_END) },
  { kind: "Belay key", pattern: token("bly_", /[\w-]{30,}/) },
  {
    kind: "Slack webhook",
    pattern: /hooks\.slack\.com\\?\/(?:services|workflows|triggers)\\?\/(\w(?:[\w/]|\\\/){0,200})/,
  },
  { kind: "AWS key", pattern: token("A[KS]IA", /[A-Z\d]{16}(?![A-Za-z\d])/) },
  { kind: "GitHub token", pattern: token("(?:gh[opusr]|github_pat)_", /[\w-]{20,}/) },
  { kind: "GitLab token", pattern: token("glpat-", /[\w-]{20,}(?:\.\w+){0,2}/) },
  { kind: "npm token", pattern: token("npm_", /[A-Za-z\d]{20,}/) },
  { kind: "Hugging Face token", pattern: token("hf_", /[A-Za-z\d]{20,}/) },
  { kind: "API key", pattern: token("sk-", /(?=[\w-]{0,40}[A-Z\d])[\w-]{20,}/) },
  { kind: "Stripe key", pattern: token("[sr]k_live_", /[\w-]{20,}/) },
  { kind: "signing secret", pattern: token("whsec_", /[\w+/=-]{20,}/) },
  { kind: "Google key", pattern: token("AIza", /[\w-]{20,}/) },
  { kind: "SendGrid key", pattern: token("SG\\.", /[\w-]{20,}(?:\.[\w-]+)?/) },
  { kind: "JSON web token", pattern: token("eyJ", /(?:(?![-_]eyJ)[\w-]){10,400}\.eyJ[\w-]{10,}(?:\.[\w-]+)?/) },
  // Slack takes "password@host" for an email address, and then holds it twice.
  { kind: "password", pattern: /:\\?\/\\?\/[^\s/:@]{0,64}:((?:<mailto:[^\s|]{1,400}\|)?[^\s/@]{4,128})@\w/ },
] as const;

const NAME = /(?:passw(?:or)?d|secret|token|(?:api|access|private)[_ -]?key)(?:\\?["']|[*_`]{1,3})?/.source;
const GIVEN = /(?: {0,3}[:=](?:[*_`]{1,3}(?= ))?| is)(?:\s{0,8}```\s{0,8}| {0,3}(?:\\?["'`])?)/.source;
const PLAIN = /[^\s"'`\\]/.source;
/** In JSON, as Slack's MCP server answers, an escaped line break or quote ends a value. */
const ESCAPED = /\\[^nr\s"'`]/.source;
const CHARACTER = `(?:${PLAIN}|${ESCAPED})`;
const VALUE = `(?=${CHARACTER}{0,64}\\d)(${CHARACTER}{8}${PLAIN}*(?:${ESCAPED}${PLAIN}*)*)`;

/** A value given to a telling name, in any case and with any emphasis. It must hold a digit, which spares "password: forgotten". */
export const NAMED_FORMATS = [
  { kind: "credential", pattern: new RegExp(NAME + GIVEN + VALUE) },
  { kind: "bearer token", pattern: /bearer (?<!\wbearer )(?=[\w.~+/-]{0,64}\d)([\w.~+/-]{20,}=*)/ },
] as const;

/** Code that says where a secret comes from, such as `${DB_PASSWORD_2}` or `base64.decode(…)`, is not one. */
export const CODE = /^(?:\$[{(]|\{\{|process\.env\.|os\.environ|[a-z_][\w.]{0,60}\((?:[\w.]{0,60}(?:\)[;,]?|,))?$)/;

export type SecretKind = (typeof TOKEN_FORMATS | typeof NAMED_FORMATS)[number]["kind"];
