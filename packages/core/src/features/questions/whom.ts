import { tickets } from "@belay/db";
import { inline, parseSlackLink } from "@belay/markdown";
import { and, desc, eq } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import { findPlace, resolveThread, tsOf } from "../../calls/conversations/places.ts";
import { isVisibleTo } from "../../calls/tickets/store.ts";
import { conversationFacts, memberPages } from "../../directory/facts/facts.ts";
import { findGroup, groupMembers } from "../../directory/facts/groups.ts";
import { knownPeople, personFacts } from "../../directory/facts/people.ts";
import { findPerson } from "../../directory/find/find-person.ts";
import { Problem } from "../../platform/errors/problem.ts";
import type { Asking } from "./ask.ts";

/** A group DM holds nine, and the bot and the asker are two of them. */
const MOST_IN_A_DM = 7;
export const MOST_NAMED = 20;

type Whom = Pick<Asking, "conversation" | "threadTs" | "direct" | "people" | "toSelf"> & { mentions: string };

/** Works out who is asked, and where. */
export async function whomToAsk(
  call: Call,
  args: { to?: string[]; channel?: string; threadTs?: string },
): Promise<Whom> {
  const { core, member } = call;
  const { askPerson, askChannel } = call.agent.connection;
  let place = args.channel === undefined ? undefined : await findPlace(call, args.channel, false);
  const earlier = await earlierQuestion(call, place, args.threadTs);
  const named = await namedIn(call, args.to ?? []);
  const fallback = member?.slackUserId ?? askPerson;
  let people = named.people.length > 0 ? named.people : (earlier?.people ?? (fallback ? [fallback] : []));
  if (people.length === 0)
    throw new Problem("nobody", 'This key has no default person. Say who is asked with "to".', "to");
  const onlyDefault = people.length === 1 && people[0] === fallback;

  const usual = earlier?.conversation ?? askChannel;
  place ??= usual ? { id: usual } : undefined;
  if (!place && (named.groups > 0 || people.length > MOST_IN_A_DM || (!member && !onlyDefault))) {
    const who = member
      ? `A user group, or more than ${MOST_IN_A_DM} people, is`
      : "Anyone but a key's default person is";
    throw new Problem("needs_channel", `${who} asked in a channel. Give "channel".`, "channel");
  }
  const given = place !== undefined;
  if (!place) {
    await call.require({ conversations: [], people: named.asked });
    const users = [...new Set([...people, member?.slackUserId ?? []].flat())].join();
    place = (await call.slack.call("conversations.open", { users })).channel;
  }

  const conversation = (await conversationFacts(core, call, [place.id])).get(place.id);
  const direct = conversation?.kind === "dm" || conversation?.kind === "group-dm";
  const own = conversation?.kind === "dm" && conversation.user === fallback;
  if (conversation?.kind === "dm" && !(own && onlyDefault)) {
    throw new Problem("use_to", 'To ask someone directly, name them in "to" and leave "channel" out.', "channel");
  }
  // A key's default person is still another person.
  const toSelf = own && member !== undefined;
  await call.require({ conversations: [place.id], people: named.asked, act: toSelf ? "own question" : "question" });
  // The answer is read from the channel, so there is no use in asking where it could not be shown.
  if (!direct) await call.require({ access: "read", conversations: [place.id] });
  if (!direct && !conversation?.joined) {
    throw new Problem(
      "not_in_channel",
      "The bot is not in that channel, so it would hear no answer. Invite it with /invite.",
    );
  }
  if (given && (conversation?.kind === "private" || conversation?.kind === "group-dm")) {
    people = await thoseIn(call, place.id, people, people, named.asked);
  } else if (conversation?.kind === "public") {
    people = await thoseIn(call, place.id, people, await guestsAmong(call, people), named.asked);
  }
  const threadTs = (args.threadTs ?? place.ts) && (await resolveThread(call, place, args.threadTs));
  const mentions = own
    ? ""
    : (named.mentions.length > 0 ? named.mentions : people.map((id) => `<@${id}>`).slice(0, MOST_NAMED)).join(" ");
  return { conversation: place.id, threadTs, direct, people, toSelf, mentions };
}

async function guestsAmong(call: Call, people: string[]): Promise<string[]> {
  const known = await knownPeople(call.core, call, people);
  return people.filter((id) => known.get(id)?.guest !== false);
}

/**
 * A question is in the inbox of all who are asked, and their answer is published with it. So it must not be put to
 * someone who could not read it in Slack: one of `mustBeIn` who is not in the conversation.
 */
async function thoseIn(call: Call, channel: string, people: string[], mustBeIn: string[], byName: string[]) {
  if (mustBeIn.length === 0) return people;
  const absent = new Set(mustBeIn);
  for await (const page of memberPages(call.slack, channel)) {
    for (const id of page.members) absent.delete(id);
    if (absent.size === 0) break;
  }
  const present = people.filter((id) => !absent.has(id));
  const missed = present.length === 0 ? people[0] : byName.find((id) => absent.has(id));
  if (!missed) return present;
  const text = `${missed} is not in that conversation and cannot open it, so could not answer. Ask elsewhere, or ask someone in it.`;
  throw new Problem("cannot_answer", text, "to");
}

/** A follow-up goes to the same place and people as the caller's last question in that thread. */
async function earlierQuestion(
  call: Call,
  place: { id: string; ts?: string; threadTs?: string } | undefined,
  given?: string,
) {
  const under = given ?? place?.threadTs ?? place?.ts;
  if (!under) return undefined;
  const conversation = place?.id ?? parseSlackLink(under)?.channel;
  const found = await call.core.db
    .select()
    .from(tickets)
    .where(
      and(
        eq(tickets.workspaceId, call.workspace.id),
        eq(tickets.kind, "question"),
        eq(tickets.threadTs, tsOf("threadTs", under, place ?? { id: conversation ?? "" })),
        conversation ? eq(tickets.conversation, conversation) : undefined,
      ),
    )
    .orderBy(desc(tickets.createdAt));
  const own = found.filter((ticket) => isVisibleTo(call.core, ticket, call.agent));
  if (own.every((ticket) => ticket.conversation === own[0]?.conversation)) return own[0];
  throw new Problem("ambiguous", 'Threads in several conversations have that ts. Give "channel" too.', "channel");
}

async function namedIn(call: Call, to: string[]) {
  const named = { people: [] as string[], asked: [] as string[], mentions: [] as string[], groups: 0 };
  const typed = to
    .flatMap((names) => names.split(","))
    .map((name) => name.trim())
    .filter(Boolean);
  if (typed.length > MOST_NAMED)
    throw new Problem("too_many", `Name at most ${MOST_NAMED} in "to", or a user group.`, "to");
  for (const name of typed) {
    const person =
      /^me$/i.test(name) && call.member ? await personFacts(call.core, call, call.member.slackUserId) : undefined;
    const group = person ? undefined : await findGroup(call.core, call, name);
    if (group) {
      const members = await groupMembers(call.core, call, group.id);
      if (members.length === 0)
        throw new Problem("nobody", `@${inline(group.handle)} has no members. Ask a person.`, "to");
      named.people.push(...members);
      named.mentions.push(`<!subteam^${group.id}>`);
      named.groups++;
      continue;
    }
    const { id, bot, deactivated } = person ?? (await findPerson(call.core, call, name, { write: true }));
    if (bot || deactivated) {
      throw new Problem(
        "cannot_answer",
        `${inline(name)} is ${bot ? "a bot" : "deactivated"}, and cannot answer. Ask someone else.`,
        "to",
      );
    }
    named.people.push(id);
    named.asked.push(id);
    named.mentions.push(`<@${id}>`);
  }
  return { ...named, people: [...new Set(named.people)] };
}
