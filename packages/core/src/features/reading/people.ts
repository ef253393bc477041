import { formatTime, inline, refsOf, renderText } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import { viewFor } from "../../calls/conversations/show-messages.ts";
import { masked } from "../../calls/results/mask.ts";
import type { Profile } from "../../tenancy/directory/profiles.ts";
import type { Person } from "../../tenancy/directory/types.ts";

const LONGEST_TITLE = 150;

interface Listed {
  person: Person;
  profile?: Profile;
  /** The handles of those that were asked for and that the person is in. */
  groups?: string[];
}

/** A line for each person. What they wrote of themselves is in quotes, so that it cannot pass for a fact. */
export async function peopleLines(call: Call, people: Listed[]): Promise<string[]> {
  const view = await viewFor(call, refsOf(people.map(({ profile }) => ({ ts: "", text: profile?.status?.text }))));

  function factsOf({ title, timeZone, status, presence }: Profile) {
    const said = status && JSON.stringify(renderText(`${status.emoji} ${status.text}`.trim(), view));
    const until = status?.until ? ` until ${formatTime(status.until, call.timeZone)} ${call.timeZone}` : "";
    return [
      title && `title ${JSON.stringify(inline(masked(call, title).slice(0, LONGEST_TITLE).toWellFormed()))}`,
      timeZone ? `local time ${formatTime(call.core.now(), timeZone)} ${inline(timeZone)}` : "time zone unknown",
      presence ? inline(presence) : "presence unknown",
      said && `status ${said}${until}`,
    ];
  }

  return people.map(({ person, profile, groups = [] }) => {
    const flags = (["bot", "guest", "outsider", "deactivated"] as const).filter((flag) => person[flag]);
    const marks = [...flags, ...groups.map((handle) => `in @${inline(handle)}`)];
    const names = [...new Set([person.realName, person.name])].filter(Boolean).join(", ");
    const head = `${person.id} @${inline(person.handle)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
    return [`${head}: ${inline(names)}`, ...(profile ? factsOf(profile) : [])].filter(Boolean).join("; ");
  });
}
