import type { EntryKind } from "@belay/db";
import type { Core } from "../core.ts";
import { askersTeams, hurried } from "./asking.ts";
import { eventsFlow, listState, nudgeFill } from "./fill.ts";
import { type ItemOf, type Place, readPage } from "./slack-lists.ts";
import type { Asker } from "./types.ts";

/** A mistyped name must still be answered within a second. */
export const LOOK_MS = 600;
/** A list that is known to be one page is worth waiting for. */
export const SHORT_LIST_MS = 3_000;
const MOST_PAGES: Record<EntryKind, number> = { channel: 6, person: 1 };

/**
 * After the directory has missed, reads as much of Slack's own list as a call can afford, since the name may be newer
 * than the directory. `whole` says that it reached the end.
 */
export async function lookAgain<Kind extends EntryKind>(
  core: Core,
  asker: Asker,
  kind: Kind,
  enough?: (item: ItemOf[Kind]) => boolean,
): Promise<{ items: ItemOf[Kind][]; whole: boolean }> {
  const { workspace, member } = asker;
  const seen = { items: [] as ItemOf[Kind][], whole: false };
  if (member?.guest) return seen;
  const list = await listState(core, workspace.id, kind);
  const short = list?.pages === 1 && list.teams.length === 0;
  const outOfReach = list && list.pages > MOST_PAGES[kind] && !workspace.orgWide;

  if (!outOfReach) {
    await hurried(core, asker, short ? SHORT_LIST_MS : LOOK_MS, async (quick) => {
      let place: Place = { teams: await askersTeams(core, quick) };
      const most = MOST_PAGES[kind] + Math.min(place.teams.length - 1, 3);
      for (let pages = 0; pages < most && place.teams.length > 0; pages++) {
        const page = await readPage(quick.acting, kind, place);
        seen.items.push(...page.items);
        place = page.place;
        if (enough && page.items.some(enough)) break;
      }
      seen.whole = place.teams.length === 0;
    });
  }
  if (!list?.completeAt || !(seen.whole || eventsFlow(core, workspace))) await nudgeFill(core, workspace.id, kind);
  return seen;
}
