import { indexWaits, type Ticket, tickets, type WaitedPlace, type Workspace } from "@belay/db";
import { and, eq, isNull, lte, not, or } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { kindHas } from "../../../calls/tickets/kind.ts";
import { isOpen, LISTEN_EVERY_MS } from "../../../calls/tickets/store.ts";
import { noteOnTickets } from "../../../calls/tickets/transitions.ts";
import { type Core, perCore } from "../../../platform/core/core.ts";
import { MINUTE } from "../../../platform/time/durations.ts";
import { hearingOf } from "../../index/hearing.ts";
import type { Period } from "../../index/periods.ts";
import { inboxesInUse, noteGapForInboxes } from "../mentions/inbox.ts";
import { readTicket } from "../read-ticket.ts";
import { WATCH } from "../watches/replies.ts";
import { readBotList } from "./bot-list.ts";
import { markChecked, passOn, readPlace } from "./read-place.ts";

/** How often the bot's list is read, and a conversation in which only a mention is waited for. */
const SELDOM_MS = 30 * MINUTE;
/** A person who has typed an answer expects it to count, so questions do not queue behind many idle waits. */
const QUESTION_WEIGHT = 6;

/** Something that the check reads. */
export interface Target {
  key: string;
  /** When it was last read. None if it must be read at once. */
  readAt: number | null;
  everyMs: number;
  weight: number;
  /** The outages after which it is read at once. */
  outages: Period[];
  /** Gives the number of calls for messages that it made. */
  read(): Promise<number>;
  /** For when Slack will never let it be read. */
  skip(): Promise<unknown>;
}

function ticketTarget(core: Core, workspace: Workspace, ticket: Ticket, outages: Period[]): Target {
  const listenedAt = core.now();
  const markRead = () => noteOnTickets(core.db, eq(tickets.id, ticket.id), { listenedAt });
  return {
    key: ticket.id,
    readAt: ticket.listenedAt,
    everyMs: LISTEN_EVERY_MS,
    weight: ticket.kind === WATCH ? 1 : QUESTION_WEIGHT,
    outages,
    async read() {
      const found = await readTicket(core, workspace, ticket, true);
      if (found) await passOn(core, found.slack, ticket.conversation ?? "", found.messages);
      await markRead();
      return found?.slack.calls ?? 0;
    },
    skip: markRead,
  };
}

function placeTarget(core: Core, workspace: Workspace, place: WaitedPlace, lost: Period[]): Target {
  // A wait for a post reads an outage's period by itself.
  const outages = place.forInbox ? lost : [];
  return {
    key: `${workspace.id}/${place.conversation}/${place.threadTs}`,
    readAt: place.checkedAt,
    everyMs: (place.until ?? 0) > core.now() ? LISTEN_EVERY_MS : SELDOM_MS,
    weight: 1,
    outages,
    async read() {
      if (outages.some(([from, to]) => from > 0 && to > place.checkedAt)) await noteGapForInboxes(core, workspace.id);
      return readPlace(core, workspace, place);
    },
    skip: () => markChecked(core, place, core.now()),
  };
}

const listedAtOf = perCore(() => new LRUCache<string, number>({ max: 10_000 }));

/** All that is waiting in a workspace. What is due at once is read in this order. */
export async function targetsIn(core: Core, workspace: Workspace): Promise<Target[]> {
  const { id } = workspace;
  const now = core.now();
  const here = eq(indexWaits.workspaceId, id);
  const inboxes = await inboxesInUse(core, id);
  const lapsed = or(isNull(indexWaits.until), lte(indexWaits.until, now));
  await core.db.delete(indexWaits).where(and(here, lapsed, inboxes.length > 0 ? not(indexWaits.forInbox) : undefined));
  const [places, open, { lost }] = await Promise.all([
    core.db.select().from(indexWaits).where(here),
    core.db
      .select()
      .from(tickets)
      .where(and(eq(tickets.workspaceId, id), kindHas(core, "onMessages"), isOpen))
      .orderBy(tickets.createdAt),
    // An outage counts even if the first of all events has yet to come.
    hearingOf(core, { ...workspace, eventsHeardAt: now }, []),
  ]);
  if (open.length + places.length + inboxes.length === 0) return [];

  const markListed = async () => void listedAtOf(core).set(id, now);
  const listedAt = listedAtOf(core).get(id) ?? 0;
  const list: Target = {
    key: id,
    // It costs no call for messages, so it need not wait for its turn.
    readAt: now - listedAt < SELDOM_MS && inboxes.every(({ openedAt }) => openedAt <= listedAt) ? listedAt : null,
    everyMs: SELDOM_MS,
    weight: 1,
    outages: lost.bot,
    read: () =>
      readBotList(core, workspace, inboxes)
        .then(markListed)
        .then(() => 0),
    skip: markListed,
  };
  // A workspace without the feed has lost all of its events, which is no outage.
  const ofEither = [...lost.bot, ...lost.feed.filter(([from]) => from > 0)];
  return [
    ...open.map((ticket) => ticketTarget(core, workspace, ticket, ticket.kind === WATCH ? ofEither : lost.bot)),
    ...(workspace.botUserId ? [list] : []),
    ...places.map((place) => placeTarget(core, workspace, place, lost.bot)),
  ];
}
