import { formatTime } from "@belay/markdown";
import type { Call } from "../contract/call.ts";
import type { Reply } from "../contract/tool.ts";

/** Such as "[since 2027-01-04 00:00, until 2027-01-10 23:59 Europe/Berlin]". It leaves out those that `said` has. */
export function timesLine({ trace, timeZone }: Call, said = ""): string | undefined {
  const times = [...trace.times]
    .map(([field, ms]) => ({ field, time: formatTime(ms, timeZone) }))
    .filter(({ time }) => !said.includes(time));
  if (times.length === 0) return undefined;
  return `[${times.map(({ field, time }) => `${field} ${time}`).join(", ")} ${timeZone}]`;
}

/** Puts the times that the call's phrases were taken for under a result's title, so that a misreading shows. */
export function withTimes(call: Call, reply: Reply): Reply {
  const [first, ...others] = reply.content;
  if (call.trace.times.size === 0 || first?.type !== "text") return reply;
  const [title = ""] = first.text.split("\n", 1);
  const line = timesLine(call, title);
  if (!line) return reply;
  return { ...reply, content: [{ ...first, text: `${title}\n${line}${first.text.slice(title.length)}` }, ...others] };
}
