import { z } from "zod";
import { readTool } from "../../calls/contract/tool.ts";
import { fetchMessages } from "../../calls/conversations/fetch-messages.ts";
import { as, cursor, limit, rangeOf, word } from "../../calls/conversations/fields.ts";
import { placeOf } from "../../calls/conversations/places.ts";
import { DAY } from "../../platform/time/durations.ts";
import { pageOf, positionOf, renderPage } from "../reading/message-pages.ts";

export const readMessagesTool = readTool({
  name: "slack_read_messages",
  title: "Read messages",
  description: "Read a channel or DM, newest first. Thread replies are in slack_read_thread.",
  input: z.object({
    channel: word.describe("#name, ID, @person, email or Slack link"),
    since: word.optional().describe("2h, yesterday, ISO date or ts"),
    until: word.optional(),
    limit: limit.describe("Default 20, max 200"),
    cursor,
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["*:history"],
  async resolve(call, args) {
    const from = positionOf(args.cursor);
    const { since, until } = rangeOf(call, args);
    const place = await placeOf(call, args.channel);
    // A link to a message reads up to that message.
    const linked = from || until || since ? undefined : (place.threadTs ?? place.ts);
    return {
      place,
      from,
      oldest: from?.end ?? since?.ts,
      latest: from?.ts ?? until?.ts ?? linked,
      withLatest: from ? from.offset !== undefined : true,
      limit: Math.min(args.limit ?? 20, 200),
    };
  },
  reach: ({ place }) => ({ conversations: [place.id] }),
  async run(call, { place, oldest, latest, withLatest, limit }) {
    // Slack's `inclusive` would take in both ends, and `since` a ts means after it.
    const range = { channel: place.id, oldest, latest: latest && withLatest ? justAfter(latest) : latest, limit };
    // Given `oldest` alone, Slack may page from that end, and the newest would never be reached.
    if (oldest) range.latest ??= String((Math.floor(call.at / DAY) + 2) * (DAY / 1000));
    const { messages, more } = await fetchMessages(call.slack, "conversations.history", range);
    // The list is emptied, for the reason that `deliver` gives.
    return pageOf(place.id, messages.splice(0), more);
  },
  render: (call, { place, from, oldest }, page) =>
    renderPage(call, `${place.name} ${place.id}, newest first`, page, { from, end: oldest }),
});

function justAfter(ts: string): string {
  const micros = String(BigInt(ts.replace(".", "")) + 1n).padStart(7, "0");
  return `${micros.slice(0, -6)}.${micros.slice(-6)}`;
}
