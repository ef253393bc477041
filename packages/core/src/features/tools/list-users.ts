import { inline } from "@belay/markdown";
import { z } from "zod";
import { readTool, say } from "../../calls/contract/tool.ts";
import { as, cursor, limit, moreLine, word } from "../../calls/conversations/fields.ts";
import { placeOf, placeTitle } from "../../calls/conversations/places.ts";
import { listPeople } from "../../tenancy/directory/list-people.ts";
import { profileOf } from "../../tenancy/directory/profiles.ts";
import { peopleLines } from "../reading/people.ts";

/** A profile costs two requests. */
const MOST_PROFILES = 10;

export const listUsersTool = readTool({
  name: "slack_list_users",
  title: "List people",
  description:
    "Find people by name, email, @group or channel. Ten or fewer come with title, local time, status and presence.",
  input: z.object({ query: word.optional(), channel: word.optional(), limit, cursor, as }),
  identities: ["bot", "me"],
  scopes: ["users:read", "users:read.email", "usergroups:read", "*:read"],
  async resolve(call, args) {
    const place = args.channel === undefined ? undefined : await placeOf(call, args.channel);
    return { place, query: args.query, cursor: args.cursor, limit: Math.min(args.limit ?? 100, 200) };
  },
  reach: ({ place }) => ({ conversations: place ? [place.id] : [] }),
  async run(call, plan) {
    const conversation = plan.place?.id;
    const page = await listPeople(call.core, call, { ...plan, channel: conversation });
    const few = page.items.length <= MOST_PROFILES && !page.next && !plan.cursor;
    const items = page.items.map(async (person) => {
      const wanted = few && !person.bot && !person.deactivated;
      const profile = wanted ? ((await profileOf(call.core, call, person.id)) ?? {}) : undefined;
      const groups = page.groups?.filter(({ members }) => members.includes(person.id)).map(({ handle }) => handle);
      return { person, profile, groups, conversation };
    });
    return { ...page, items: await Promise.all(items) };
  },
  async render(call, { place }, { items, groups = [], next, complete }) {
    return say(
      `[People${place ? ` in ${placeTitle(place)}` : ""}, as ${call.identity}]`,
      (await peopleLines(call, items)).join("\n") || "[None]",
      ...groups.map(({ handle, members }) => members.length === 0 && `[@${inline(handle)} has no members]`),
      !complete &&
        "[Belay is still learning this workspace's people, so some may be missing. An email or ID always works]",
      moreLine(next),
    );
  },
});
