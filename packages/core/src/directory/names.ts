import type { Names, Refs } from "@belay/markdown";
import type { Core } from "../core.ts";
import { MINUTE } from "../durations.ts";
import { loggable } from "../problem.ts";
import { hurried } from "./asking.ts";
import { entriesById } from "./entries.ts";
import { conversationFacts, mayKnowOf } from "./facts.ts";
import { isChannel } from "./find-channel.ts";
import { factCache, stampNow } from "./freshness.ts";
import { groupsOf } from "./groups.ts";
import { knownPeople } from "./people.ts";
import type { Asker } from "./types.ts";

const FETCH_MS = 2_000;
const MOST_FETCHED = 20;

/** What each asker was shown for a channel, which may be nothing. */
const shown = factCache<string | undefined>({ max: 40_000, ttlMs: MINUTE });

async function channelNames(core: Core, asker: Asker, ids: Set<string>): Promise<Map<string, string | undefined>> {
  const { workspace, member, acting } = asker;
  const keyOf = (id: string) => `${acting.identity}/${member?.id}/${id}`;
  const names = new Map<string, string | undefined>();
  const missing: string[] = [];
  for (const id of ids) {
    const known = shown.get(core, workspace.id, keyOf(id), [id, member?.slackUserId]);
    if (known) names.set(id, known.value);
    else if (/^[CG][A-Z\d]{1,30}$/.test(id)) missing.push(id);
  }
  if (missing.length === 0) return names;

  const stamp = stampNow(core);
  const show = (id: string, name: string | undefined) => {
    names.set(id, name);
    shown.set(core, workspace.id, keyOf(id), name, stamp);
  };
  for (const { id, name } of await entriesById(core, asker, "channel", missing)) show(id, name);
  const unlisted = missing.filter((id) => !names.has(id)).slice(0, MOST_FETCHED);
  await hurried(core, asker, FETCH_MS, async (quick) => {
    const facts = await conversationFacts(core, quick, unlisted);
    for (const id of unlisted) {
      const fact = facts.get(id);
      // A key is nobody's member, so it is told of public channels alone.
      const open =
        fact && isChannel(fact) && (member || fact.kind === "public") && (await mayKnowOf(core, quick, fact));
      show(id, open ? fact.name : undefined);
    }
  });
  return names;
}

async function groupHandles(core: Core, asker: Asker): Promise<Map<string, string>> {
  const groups = await hurried(core, asker, FETCH_MS, (quick) => groupsOf(core, quick));
  return new Map(groups?.map(({ id, handle }) => [id, handle]));
}

/** The names for a page of messages. Where one cannot be had quickly, or is not the asker's to know, its ID stands in. */
export async function namesFor(
  core: Core,
  asker: Asker,
  refs: Pick<Refs, "users" | "channels" | "groups">,
): Promise<Names> {
  const doWithout = (error: unknown) => void core.log.warn({ error: loggable(error) }, "names could not be looked up");
  const [people, channels, groups] = await Promise.all([
    knownPeople(core, asker, refs.users).catch(doWithout),
    refs.channels.size > 0 ? channelNames(core, asker, refs.channels).catch(doWithout) : undefined,
    refs.groups.size > 0 ? groupHandles(core, asker).catch(doWithout) : undefined,
  ]);
  return { user: (id) => people?.get(id), channel: (id) => channels?.get(id), group: (id) => groups?.get(id) };
}
