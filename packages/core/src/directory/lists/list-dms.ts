import type { Core } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { personKeys } from "../facts/entries.ts";
import { conversationFacts } from "../facts/facts.ts";
import { dmPeople, ownDms } from "../facts/group-dms.ts";
import { bestEffort } from "../facts/slack-requests.ts";
import { fold, hasWords, wordsOf } from "../facts/spelling.ts";
import type { Conversation, LookupContext, Person } from "../facts/types.ts";

const FACTS_MS = 5 * SECOND;
/** A query may say what it wants, as in "group DMs" or "DM with ana". */
const KIND = /^(group-)?(?:dms?|direct-messages?)(?:-with)?(?:-|$)/;

export interface ListedDm extends Conversation {
  /** Empty for a group DM whose people could not be had in time. */
  people: Person[];
}

/** The member's DMs and group DMs whose people match a query, in the order of their IDs. */
export async function listDms(
  core: Core,
  lookup: LookupContext,
  asked: { query?: string; after: string; limit: number },
  visible: (dm: Conversation) => boolean,
): Promise<{ items: ListedDm[]; more: boolean; complete: boolean }> {
  const key = fold(asked.query ?? "");
  const words = wordsOf(key.replace(KIND, ""));
  const onlyGroups = Boolean(KIND.exec(key)?.[1]);
  const ids = (await ownDms(core, lookup))
    .filter(({ id, kind }) => id > asked.after && (kind === "group-dm" || !onlyGroups))
    .map(({ id }) => id);
  // A rule may turn on whether a DM is with an outsider, which the list does not always say.
  const facts = await bestEffort(core, lookup, FACTS_MS, (quick) => conversationFacts(core, quick, ids));
  const open = ids
    .sort()
    .flatMap((id) => facts?.get(id) ?? [])
    .filter(visible);
  const candidates = words.length > 0 ? open : open.slice(0, asked.limit + 1);

  // A group DM's name holds its people's handles.
  const byName = ({ name = "" }: Conversation) => Number(hasWords([fold(name.replace(/^mpdm-/, ""))], words));
  const people = await dmPeople(
    core,
    lookup,
    candidates.toSorted((a, b) => byName(b) - byName(a)),
  );
  const found = candidates
    .map((dm) => ({ ...dm, people: people.get(dm.id) ?? [] }))
    .filter((dm) => (dm.people.length > 0 ? hasWords(dm.people.flatMap(personKeys), words) : byName(dm)));
  return { items: found.slice(0, asked.limit), more: found.length > asked.limit, complete: facts !== undefined };
}
