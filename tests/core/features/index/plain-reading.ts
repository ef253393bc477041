const millis = ({ micros }) => micros / 1000;

/**
 * What a catch-up since some time should give a person, read straight from the sandbox. `addressedAt` has the time of
 * each edit that added a mention of them.
 */
export function plainReading(person, since, addressedAt = new Map()) {
  const items = [];
  for (const channel of person.channels) {
    for (const message of channel.all) {
      if (message.author === person || (message.json.subtype ?? "thread_broadcast") !== "thread_broadcast") continue;
      const isNew = millis(message) > since;
      const mentions = message.text.includes(`<@${person.id}>`);
      const added = mentions && addressedAt.get(message) > since;
      const root = channel.find(message.json.thread_ts ?? message.ts);
      const own = channel.all.filter((each) => each.author === person && each.json.subtype !== "tombstone");
      const inThread = own.filter((each) => each === root || each.json.thread_ts === root.ts);
      const followed = inThread.some((each) => each.micros < message.micros);
      if (!added && !(isNew && (mentions || message.text.includes("<!here>") || !channel.named || followed))) continue;

      const inDm =
        channel.kind === "im" && root === message ? own.filter((each) => channel.messages.includes(each)) : [];
      const asked = isNew ? millis(message) : addressedAt.get(message);
      const reacted = isNew && message.reactions.some(({ users }) => users.includes(person.id));
      items.push({ message, handled: reacted || [...inThread, ...inDm].some((each) => millis(each) > asked) });
    }
  }
  return items;
}
