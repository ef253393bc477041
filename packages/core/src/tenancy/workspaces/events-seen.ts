import type { Workspace } from "@belay/db";

/** For a change of app, bot, secret or transport: what arrived before it says nothing of what will now. */
export const NO_EVENTS_SEEN = { eventsProvedAt: null, eventsHeardAt: null };

/** Slack sends button presses even while an app's events are off, so one is no proof of the other. */
export const eventsArrive = ({ eventsProvedAt, eventsHeardAt }: Workspace) =>
  eventsProvedAt !== null && eventsHeardAt !== null;
