import { emptyDirectory } from "../../../packages/core/src/directory/fill/store.ts";

/** An app that subscribes to nothing, so that only asking Slack can tell Belay of a change. */
export const DEAF = { app: { botEvents: [] } };

/** A workspace with this many more channels and people, none of which Belay has read yet. */
export async function unreadWorkspace(belay, { channels = 0, people = 0 }) {
  const acme = await belay.addWorkspace(DEAF);
  for (let n = 0; n < channels; n++) acme.team.addChannel({ name: `room-${n}` });
  for (let n = 0; n < people; n++) acme.team.addPerson({ name: `person${n}` });
  await emptyDirectory(belay.core, acme.id);
  return acme;
}

/** Follows a list tool's cursors to the end, and gives every line that is an item. */
export async function everyLine(agent, tool, args = {}) {
  const lines = [];
  let cursor;
  do {
    const { text, isError } = await agent.call(tool, { ...args, cursor });
    if (isError) throw new Error(text);
    lines.push(...text.split("\n").filter((line) => !line.startsWith("[")));
    cursor = /cursor\W+([\w-]+)/.exec(text)?.[1];
  } while (cursor);
  return lines;
}
