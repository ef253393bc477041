const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Escapes `$1` for a JSON string, a character at a time, since a POSIX shell has no substitution of its own. */
const ESCAPE = [
  `s=$1 t=; while [ -n "$s" ]; do r=\${s#?}; c=\${s%"$r"}; s=$r;`,
  String.raw`case $c in \"|\\) c=\\$c;; [[:cntrl:]]) c=$(printf '\\u%04x' "'$c");; esac; t=$t$c; done;`,
].join(" ");

/** A refusal comes inside an HTTP 200, and a held write is no error, so only a receipt counts as success. */
const JUDGE = `case $r in *'"isError":true'*) exit 1;; *'; receipt rcp_'*) ;; *) exit 1;; esac`;

/** One line for CI, needing only curl. It defines `belay_post`, whose argument is sent as it is, and calls it. */
export function shellLine(mcpUrl: string, key: string, channel: string): string {
  const params = { name: "slack_post_message", arguments: { channel, text: "" } };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
  const textAt = body.length - '"}}}'.length;
  const headers = [
    `Authorization: Bearer ${key}`,
    "Content-Type: application/json",
    "Accept: application/json, text/event-stream",
  ].map((header) => `-H ${quoted(header)}`);
  const data = `${quoted(body.slice(0, textAt))}"$t"${quoted(body.slice(textAt))}`;
  const send = `r=$(curl -fsS -m 60 ${quoted(mcpUrl)} ${headers.join(" ")} -d ${data}) || exit 1;`;
  return `belay_post() ( ${ESCAPE} ${send} printf '%s\\n' "$r"; ${JUDGE} ); belay_post 'Hello from CI'`;
}
