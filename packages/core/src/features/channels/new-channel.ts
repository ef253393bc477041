import { inline } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import type { Preview } from "../../calls/contract/tool.ts";
import { entriesNamed, entryChannel } from "../../directory/facts/entries.ts";
import { fold } from "../../directory/facts/spelling.ts";
import { confirm } from "../../directory/find/find-channel.ts";
import { Problem } from "../../platform/errors/problem.ts";
import type { Reach } from "../../policy/decide/types.ts";

type NewChannel = NonNullable<Reach["creates"]>;

/** Throws if the caller may not make this channel, or if a public one is known to have its name. */
export async function requireNewChannel(call: Call, creates: NewChannel): Promise<void> {
  await call.require({ conversations: [], reach: "new", creates });
  const { name = "" } = creates;
  const entries = await entriesNamed(call.core, call, "channel", [fold(name)]);
  const bearers = await confirm(call.core, call, entries.map(entryChannel), true);
  if (bearers.some((channel) => channel.name === name && channel.kind === "public"))
    throw new Problem("name_taken", `A channel of that name exists. Use #${inline(name)}, or choose another name.`);
}

export const newChannelPreview = ({ name = "", kind }: NewChannel): Preview => ({
  where: `#${inline(name)}, a new channel`,
  audience: kind === "public" ? "anyone in the workspace who looks" : "you and those invited",
});
