import type { Channel } from "../model/channel.ts";
import type { Message } from "../model/message.ts";
import type { Content, Person } from "../model/person.ts";
import { Random } from "../model/random.ts";
import type { Workspace } from "../model/workspace.ts";
import { EMOJI, FIRST_NAMES, LAST_NAMES, remark, sentence, TOPICS, thing } from "./words.ts";

export interface ChatterOptions {
  count?: number;
  seed?: number;
  /** By default the channel's first few members, made up where it has too few. */
  authors?: Person[];
  /** Fill this message's thread instead. */
  thread?: Message;
}

const AUTHORS = 6;
const mrkdwn = (text: string) => ({ type: "mrkdwn", text });

function regular(workspace: Workspace, name: string, realName: string, bot = false): Person {
  return workspace.findPerson(name) ?? workspace.addPerson({ name, realName, bot });
}

function authorsOf({ members, workspace, named }: Channel): Person[] {
  const present = members.list.slice(0, 50).filter((person) => !person.bot);
  const extras = FIRST_NAMES.slice(present.length, named ? AUTHORS : 0).map((first, index) => {
    const last = LAST_NAMES[index];
    return regular(workspace, `${first}.${last}`.toLowerCase(), `${first} ${last}`);
  });
  return [...present, ...extras].slice(0, AUTHORS);
}

/** What a person types: 55 in 100 messages are plain or have a mention, and 28 have code, a list or a link. */
function typed(random: Random, roll: number, authors: Person[]): string {
  const topic = random.pick(TOPICS);
  if (roll < 40) return remark(random);
  if (roll < 55) return `<@${random.pick(authors).id}> ${remark(random)}`;
  if (roll < 60) return `Try \`npm run ${topic}:check\` first. ${sentence(random)}`;
  if (roll < 65) {
    const most = random.between(2, 500);
    const code = `const rows = await load("${topic}");\nif (rows.length > ${most}) {\n  retry(rows);\n}`;
    return `${sentence(random)}\n\`\`\`\n${code}\n\`\`\``;
  }
  if (roll < 73) {
    const item = () => `- ${random.pick(["Finish", "Review", "Test", "Roll back"])} ${thing(random)}`;
    return [`**Plan for ${topic}**`, ...Array.from({ length: random.between(2, 4) }, item)].join("\n");
  }
  const url = `https://git.example.com/acme/${topic}/pull/${random.between(100, 9999)}`;
  return roll < 78 ? `${remark(random)} ${url}` : `See [${thing(random)}](${url}). ${sentence(random)}`;
}

/** What a bot posts: 6 in 100 messages are attachments, and 6 are blocks. */
function automated(random: Random, roll: number): Exclude<Content, string> {
  const topic = random.pick(TOPICS);
  const number = random.between(100, 9999);
  if (roll < 94) {
    const title = `Build ${number} of ${topic} ${random.pick(["passed", "passed", "failed"])}`;
    const fields = [
      { title: "Branch", value: "main", short: true },
      { title: "Took", value: `${random.between(2, 19)} min`, short: true },
    ];
    const title_link = `https://ci.example.com/${topic}/${number}`;
    return { attachments: [{ id: 1, color: "2eb67d", fallback: title, title, title_link, fields }] };
  }
  const text = `Deployed ${topic}`;
  const blocks = [
    { type: "header", block_id: "title", text: { type: "plain_text", text } },
    { type: "section", block_id: "facts", fields: [mrkdwn(`*Version*\n1.${number}`), mrkdwn("*Region*\neu-west")] },
    { type: "context", block_id: "note", elements: [mrkdwn(`Includes ${thing(random)}`)] },
  ];
  return { text, blocks };
}

/** Posts ordinary made-up messages, in bursts with lulls between, the last of them about now. */
export function chatter(channel: Channel, options: ChatterOptions = {}): Message[] {
  const { count = 100, seed = 1, authors = authorsOf(channel), thread } = options;
  const random = new Random(seed);
  const gaps = Array.from({ length: count }, () =>
    random.next() < 0.8 ? random.between(5_000, 240_000) : random.between(600_000, 7_200_000),
  );
  const now = channel.workspace.world.now();
  const total = gaps.reduce((sum, gap) => sum + gap, 0);
  // Replies have to fit between their parent and now.
  const start = thread ? Math.max(now - total, thread.micros / 1000 + 1) : now - total;
  const scale = Math.max(0, now - start) / total;
  let elapsed = 0;

  return gaps.map((gap) => {
    const place = { at: scale ? start + elapsed * scale : undefined, thread_ts: thread?.ts };
    elapsed += gap;
    const roll = random.between(0, 99);
    const author = random.pick(authors);
    if (roll >= 88 && channel.named) {
      return regular(channel.workspace, "buildbot", "Buildbot", true).post(channel, {
        ...automated(random, roll),
        ...place,
      });
    }
    if (roll >= 83 && roll < 88) {
      const name = `${random.pick(TOPICS)}-notes.txt`;
      const file = { name, content: sentence(random), comment: remark(random), thread, at: place.at };
      return author.shareFile(channel, file).shares[0] as Message;
    }
    const message = author.post(channel, { markdown: typed(random, roll % 88, authors), ...place });
    if (random.next() < 0.12) random.pick(authors).react(message, random.pick(EMOJI));
    return message;
  });
}
