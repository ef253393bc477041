import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "@belay/core";
import type { Channel, Message, Person } from "@belay/sandbox";
import type { Random } from "../../packages/sandbox/src/model/random.ts";
import type { Agent, Team } from "./team.ts";

/** A fill looks back 200 messages for replies and edits, and promises nothing of older ones. */
const MOST_IN_A_CONVERSATION = 150;
/** In a conversation. Each costs a call to Slack after a gap. */
const MOST_THREADS = 2;
const PATIENCE_MS = 5 * MINUTE;

/** A message that a person typed. Its text starts with `<name>-v<version>`, and each edit raises the version. */
export interface Note {
  name: string;
  version: number;
  message: Message;
  author: Person;
  mentioned?: Person;
  deleted?: boolean;
}

export const NOTES = /\b(note-team\d+-\d+)-v(\d+)\b/g;

/** What one member's agent was shown. */
export interface Reader {
  team: Team;
  agent: Agent;
  /** The pages of catch-ups during the faults, which may be late or incomplete. */
  early: string[];
  /** The pages of the last catch-up, and what went wrong between them. */
  pages: string[];
  failures: string[];
  ended: boolean;
}

export type Chatter = Awaited<ReturnType<typeof prepareChatter>>;

/**
 * Three members who agree to the feed, and their conversations. They take no part in the other traffic, whose many
 * threads would take minutes of Slack's limits to read after a gap.
 */
async function addCircle(team: Team) {
  // Dan does not sign in to Belay.
  const [dan, ...members] = ["dan", "eve", "fay", "gil"].map((name) => team.team.addPerson({ name }));
  const [eve, fay, gil] = members;
  const conversations = [
    team.team.addChannel({ name: "talk", members: [dan, ...members] }),
    team.team.addChannel({ name: "with-bot", members: [dan, ...members, team.bot] }),
    team.team.addChannel({ name: "without-gil", private: true, members: [dan, eve, fay] }),
    team.team.dm(dan, fay),
    team.team.dm(eve, gil),
  ];
  const readers: Reader[] = [];
  for (const member of members) {
    const agent = await team.connect(member, { feed: true, legacy: member === fay });
    readers.push({ team, agent, early: [], pages: [], failures: [], ended: false });
  }
  return { team, members, conversations, readers };
}

/** People post, edit and delete messages in workspaces with the feed, and its members catch up. */
export async function prepareChatter(teams: Team[], random: Random) {
  const notes: Note[] = [];
  const circles = new Map<Team, Awaited<ReturnType<typeof addCircle>>>();
  for (const team of teams) circles.set(team, await addCircle(team));
  const readers = [...circles.values()].flatMap((circle) => circle.readers);

  const textOf = ({ name, version, mentioned }: Omit<Note, "message">) =>
    `${name}-v${version}${mentioned ? ` <@${mentioned.id}>` : ""}`;
  const standingIn = (channel: Channel) => notes.filter((note) => note.message.channel === channel && !note.deleted);

  function post(team: Team, channel: Channel, author: Person, mentioned?: Person, root?: Message): Note {
    const note = { name: `note-${team.slug}-${notes.length}`, version: 0, author, mentioned };
    const message = root ? author.reply(root, textOf(note)) : author.post(channel, textOf(note));
    notes.push({ ...note, message });
    return notes.at(-1);
  }

  function edit(note: Note, mentioned = note.mentioned): void {
    Object.assign(note, { version: note.version + 1, mentioned });
    note.author.edit(note.message, textOf(note));
  }

  function remove(note: Note): void {
    note.deleted = true;
    note.author.delete(note.message);
  }

  /** One person does one thing. Whoever is mentioned need not be in the conversation. */
  function act(team = random.pick(teams)): void {
    const { conversations, members } = circles.get(team);
    const channel = random.pick(conversations);
    const mentioned = random.pick([...members, ...members, undefined]);
    const earlier = random.pick(standingIn(channel));
    const what = random.next();
    if (earlier && what < 0.25) edit(earlier, earlier.mentioned ?? mentioned);
    else if (earlier && what < 0.4) remove(earlier);
    else if (channel.all.length < MOST_IN_A_CONVERSATION) {
      const author = random.pick([...channel.members].filter((person) => !person.bot));
      const threads = channel.messages.filter(({ replies }) => replies.length > 0);
      const root = threads.length < MOST_THREADS ? earlier?.message : random.pick(threads);
      post(team, channel, author, mentioned, what < 0.6 ? root : undefined);
    }
  }

  const page = ({ agent }: Reader, cursor?: string) =>
    agent.call("slack_catch_up", { cursor, as: "me" }).catch((error) => ({ isError: true, text: String(error) }));

  /** Follows a catch-up to its end, and repeats a call that fails. */
  async function catchUp(reader: Reader): Promise<void> {
    let cursor: string | undefined;
    for (const end = performance.now() + PATIENCE_MS; !reader.ended && performance.now() < end; ) {
      const { isError, text } = await page(reader, cursor);
      (isError ? reader.failures : reader.pages).push(text);
      if (isError) await sleep(1000);
      else cursor = /^\[More: cursor (\S+?)\]$/m.exec(text)?.[1];
      reader.ended = !isError && !cursor;
    }
  }

  return {
    notes,
    readers,
    post,
    edit,
    remove,
    act,
    /** A member starts to catch up during the faults, so that both replicas hold text that later changes. */
    peek() {
      const reader = random.pick(readers);
      void page(reader).then(({ text }) => reader.early.push(text));
    },
    /** Call it once Slack has delivered its last event. */
    finish: () => Promise.all(readers.map(catchUp)),
  };
}

/** The breaches of catch-up's promises, each as a sentence. */
export function findChatterBreaches({ notes, readers }: Chatter): Record<string, string[]> {
  const byName = new Map(notes.map((note) => [note.name, note]));
  const shownIn = (pages: string[]) =>
    [...pages.join("\n").matchAll(NOTES)].map(([, name, version]) => ({ ...byName.get(name), shown: Number(version) }));
  const found = { missing: [], outdated: [], deleted: [], foreign: [], endless: [] };

  for (const { team, agent, early, pages, failures, ended } of readers) {
    const me = agent.person;
    const about = ({ name, version, message: { channel, ts, parent } }: Note) =>
      `${me.name}: ${name}-v${version}, ${parent ? "reply " : ""}${ts} in ${channel.name || "DM"} ${channel.id}`;
    const isOpenToMe = ({ message: { channel } }: Note) => channel.members.has(me);
    const concernsMe = (note: Note) =>
      isOpenToMe(note) && note.author !== me && (note.mentioned === me || note.message.channel.kind === "im");

    if (!ended) found.endless.push(`${me.name} in ${team.slug}: ${failures.at(-1) ?? pages.at(-1)}`);
    const last = shownIn(pages);
    const names = new Set(last.map(({ name }) => name));
    const owed = notes.filter((note) => !note.deleted && concernsMe(note));
    found.missing.push(...owed.filter(({ name }) => !names.has(name)).map(about));
    found.outdated.push(...last.filter(({ deleted, shown, version }) => !deleted && shown !== version).map(about));
    found.deleted.push(...last.filter(({ deleted }) => deleted).map(about));
    const ever = shownIn([...early, ...pages, ...failures]);
    found.foreign.push(...ever.filter((note) => !isOpenToMe(note)).map(about));
  }
  return {
    "missing from a catch-up": found.missing,
    "old text in a catch-up": found.outdated,
    "deleted, but in a catch-up": found.deleted,
    "someone else's, in a catch-up": found.foreign,
    "catch-up that never ended": found.endless,
  };
}
