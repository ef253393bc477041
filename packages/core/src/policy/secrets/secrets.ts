/** Never uploaded, whoever approves. Every repetition is bounded, so that a scan stays linear. */
const CREDENTIAL = /xox[abeprs][-.][\w.-]{10}|xapp-\d-\w{8}|-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY/;

const SECRET = new RegExp(
  [
    CREDENTIAL,
    /\bbly_[\w-]{30}/,
    /hooks\.slack\.com\/(?:services|workflows|triggers)\/\w/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\b(?:gh[opusr]_|github_pat_|glpat-|npm_|hf_)[\w-]{20}/,
    /\b(?:sk-|[sr]k_live_|whsec_|AIza|SG\.)[\w-]{20}/,
    /\beyJ[\w-]{10,400}\.eyJ[\w-]{10}/,
    /:\/\/[^\s/:@]{1,64}:[^\s/@]{4,128}@\w/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
);

/** A value given to a telling name. It must hold a digit, which spares prose such as "password: forgotten". */
const ASSIGNMENT =
  /(?:passw(?:or)?d|secret|token|(?:api|access|private)[_ -]?key)["']?(?: {0,3}[:=]| is) {0,3}["'`]?(?=[^\s"'`]{0,64}\d)[^\s"'`]{8}|\bbearer (?=[\w.~+/-]{0,64}\d)[\w.~+/-]{20}/i;

/** No match above is longer than this, so a stream can be scanned in pieces that overlap by it. */
export const LONGEST_SECRET = 512;

export function holdsCredential(text: string): boolean {
  return CREDENTIAL.test(text);
}

export function looksSecret(text: string): boolean {
  return SECRET.test(text) || ASSIGNMENT.test(text);
}
