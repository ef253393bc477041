import type { DirectoryList, EntryKind } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { FRESH_MS } from "../facts/freshness.ts";
import { bestEffort, visibleTeams } from "../facts/slack-requests.ts";
import type { LookupContext } from "../facts/types.ts";
import { eventsFlow, listState, readOn, requestFill } from "./fill.ts";
import { type ItemOf, type ListPosition, readPage } from "./slack-lists.ts";

/** A mistyped name must still be answered within a second. */
export const LOOK_MS = 600;
/** A list that is known to be one page is worth waiting for. */
const SHORT_LIST_MS = 3_000;
export const MOST_PAGES: Record<EntryKind, number> = { channel: 6, person: 1 };

const isShort = (list: DirectoryList | undefined) => list?.pages === 1 && list.teams.length === 0;
const patienceFor = (list: DirectoryList | undefined) => (isShort(list) ? SHORT_LIST_MS : LOOK_MS);

/** Reads a list's next page into the directory within the call, and gives the list as it then stands. */
export async function readNow(core: Core, lookup: LookupContext, kind: EntryKind, list: DirectoryList | undefined) {
  const { workspace, member, slack } = lookup;
  // A guest's token sees only a part, as may a member's on Grid.
  if (member?.guest || (workspace.orgWide && slack.identity === "me")) return list;
  await bestEffort(core, lookup, patienceFor(list), (quick) => readOn(core, quick.slack, kind, list));
  const after = await listState(core, workspace.id, kind);
  if (!list || !isShort(after)) await requestFill(core, workspace.id, kind);
  return after;
}

/** How a list stands. One that is a single page, as in most workspaces, is first read again if it is not fresh. */
export async function currentList(
  core: Core,
  lookup: LookupContext,
  kind: EntryKind,
): Promise<DirectoryList | undefined> {
  const list = await listState(core, lookup.workspace.id, kind);
  return list && isShort(list) && core.now() - list.startedAt >= FRESH_MS ? readNow(core, lookup, kind, list) : list;
}

/** Whether a name that the directory has once can be taken to stand for one person alone. */
export async function knowsEveryone(core: Core, lookup: LookupContext): Promise<boolean> {
  const { workspace } = lookup;
  const list = await (eventsFlow(core, workspace)
    ? listState(core, workspace.id, "person")
    : currentList(core, lookup, "person"));
  return Boolean(list?.completeAt);
}

/**
 * After the directory has missed, reads as much of Slack's own list as a call can afford, since the name may be newer
 * than the directory. `whole` says that it reached the end.
 */
export async function lookAgain<Kind extends EntryKind>(
  core: Core,
  lookup: LookupContext,
  kind: Kind,
  enough?: (item: ItemOf[Kind]) => boolean,
): Promise<{ items: ItemOf[Kind][]; whole: boolean }> {
  const { workspace, member } = lookup;
  const seen = { items: [] as ItemOf[Kind][], whole: false };
  if (member?.guest) return seen;
  const list = await listState(core, workspace.id, kind);
  const outOfReach = list && list.pages > MOST_PAGES[kind] && !workspace.orgWide;

  if (!outOfReach) {
    await bestEffort(core, lookup, patienceFor(list), async (quick) => {
      let place: ListPosition = { teams: await visibleTeams(core, quick) };
      const most = MOST_PAGES[kind] + Math.min(place.teams.length - 1, 3);
      for (let pages = 0; pages < most && place.teams.length > 0; pages++) {
        const page = await readPage(quick.slack, kind, place);
        seen.items.push(...page.items);
        place = page.place;
        if (enough && page.items.some(enough)) break;
      }
      seen.whole = place.teams.length === 0;
    });
  }
  if (!list?.completeAt || !(seen.whole || eventsFlow(core, workspace))) await requestFill(core, workspace.id, kind);
  return seen;
}
