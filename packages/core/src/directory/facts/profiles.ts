import type { Core } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { toPerson } from "./shapes.ts";
import { bestEffort } from "./slack-requests.ts";
import type { LookupContext, Person } from "./types.ts";

const FETCH_MS = 3 * SECOND;

export interface Profile extends Pick<Person, "title" | "timeZone" | "status"> {
  /** "active" or "away". */
  presence?: string;
}

/** What the directory never stores of a person, as it is now. It is nothing if Slack does not answer in time. */
export async function profileOf(core: Core, lookup: LookupContext, id: string): Promise<Profile | undefined> {
  const [info, answer] = await Promise.all([
    bestEffort(core, lookup, FETCH_MS, ({ slack }) => slack.call("users.info", { user: id })),
    bestEffort(core, lookup, FETCH_MS, ({ slack }) => slack.call("users.getPresence", { user: id })),
  ]);
  if (!info) return undefined;
  const { title, timeZone, status } = toPerson(lookup.workspace, info.user);
  const expired = status?.until !== undefined && status.until <= core.now();
  return { title, timeZone, status: expired ? undefined : status, presence: answer?.presence };
}
