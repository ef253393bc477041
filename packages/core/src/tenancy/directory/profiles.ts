import type { Core } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { personFacts } from "./people.ts";
import { bestEffort } from "./slack-requests.ts";
import type { LookupContext, Person } from "./types.ts";

const FETCH_MS = 3 * SECOND;

export interface Profile extends Pick<Person, "title" | "timeZone" | "status"> {
  /** "active" or "away". */
  presence?: string;
}

/** What the directory never stores of a person. It is nothing if Slack does not answer in time. */
export async function profileOf(core: Core, lookup: LookupContext, id: string): Promise<Profile | undefined> {
  const [person, answer] = await Promise.all([
    bestEffort(core, lookup, FETCH_MS, (quick) => personFacts(core, quick, id)),
    bestEffort(core, lookup, FETCH_MS, ({ slack }) => slack.call("users.getPresence", { user: id })),
  ]);
  if (!person) return undefined;
  const { title, timeZone, status } = person;
  const expired = status?.until !== undefined && status.until <= core.now();
  return { title, timeZone, status: expired ? undefined : status, presence: answer?.presence };
}
