import { randomBytes, randomUUID } from "node:crypto";
import { addRules, slackClientFor } from "@belay/core";
import { chatter, hugeWorkspace } from "@belay/sandbox";
import { listState, readOn } from "../../packages/core/src/directory/fill/fill.ts";
import { type Client, expectIn, send } from "./client.ts";
import { expectMessages } from "./jobs.ts";
import { busyChannel } from "./office.ts";
import type { Seeded, Seeder } from "./site.ts";
import type { Slack } from "./slack.ts";

const MB = 2 ** 20;

export type LargeTrial = (client: Client, modern: boolean) => Promise<unknown>;

/** Follows a read's cursors to its end. */
export async function everyPage(client: Client, tool: string, args: Record<string, unknown>): Promise<string> {
  const pages = [];
  let cursor: string | undefined;
  do {
    if (pages.length === 100) throw new Error(`${tool} has no last page.`);
    pages.push(await client.call(tool, { ...args, cursor }));
    cursor = /^\[More: cursor "?([^\s"\]]+)/m.exec(pages.at(-1))?.[1];
  } while (cursor);
  return pages.join("\n");
}

/** Opened and never closed, which is what makes a careless parser go back and try again. */
const brackets = (length: number) => `${"[(<*_`[[a](".repeat(length).slice(0, length - 4)} end`;

/** The background fill keeps to Slack's tiers, and would take twenty minutes. This reads the same pages at once. */
export async function fillDirectory({ core }: Seeder, workspace: Seeded) {
  for (const kind of ["channel", "person"] as const) {
    let finished = false;
    while (!finished) {
      const acting = slackClientFor(core, await workspace.row(), "bot");
      finished = await readOn(core, acting, kind, await listState(core, workspace.id, kind));
    }
  }
}

/** A workspace where everything is `times` its usual size, and what to try there. */
export async function seedLarge(seeder: Seeder, slack: Slack, times: number, people: number) {
  const workspace = await seeder.addWorkspace(hugeWorkspace(slack, { people, channels: people / 40 }));
  const { ana, ben } = workspace.people;
  const { eng } = workspace.channels;
  const channel = eng.id;
  await fillDirectory(seeder, workspace);
  for (let batch = 0; batch < times; batch++) {
    const channels = Array.from({ length: 50 }, (_, n) => `#*team${batch}-${n}-*`).join(", ");
    await addRules(seeder.core, await workspace.operator(), { verdict: "deny", access: "both", channels });
  }
  const busy = busyChannel(workspace, 1);
  const parent = ana.post(eng, "A long thread");
  const replies = chatter(eng, { count: 100 * times, thread: parent });
  const tangle = ana.post(eng, brackets(4000 * times));
  const upload = randomBytes(2.5 * times * MB);
  const { bearer } = await workspace.grant(ben);

  async function refused(client: Client, tool: string, args: Record<string, unknown>, wanted: string | RegExp) {
    const { isError, text } = await client.attempt(tool, args);
    expectIn(`${isError} ${text}`, /^true/);
    expectIn(text, wanted);
  }
  const post = (client: Client, text: string) =>
    client.call("slack_post_message", { channel, text: `${randomUUID()} ${text}`, as: "me" });

  const trials: Record<string, LargeTrial> = {
    "A thread of 100 or 1,000 replies, every page": async (client) =>
      expectMessages(
        await everyPage(client, "slack_read_thread", { channel, threadTs: parent.ts, limit: 200 }),
        replies,
      ),
    "Read 4,000 or 40,000 characters of brackets": async (client) =>
      expectIn(await everyPage(client, "slack_read_thread", { channel, threadTs: tangle.ts }), " end"),
    async "Post 1,190 or 11,900 characters of brackets"(client) {
      expectIn(await post(client, `@ana ${brackets(1190 * times)}`), eng.messages.at(-1).ts);
    },
    "Refuse a post of 40,000 or 400,000": (client) =>
      refused(client, "slack_post_message", { channel, text: brackets(40_000 * times), as: "me" }, "slack_upload_file"),
    async "Upload 2.5 or 25 MB"(client) {
      const line = await client.call("slack_upload_file", { channel, filename: `${randomUUID()}.bin`, as: "me" });
      const [url] = /http:\/\/127\.0\.0\.1:\d+\/uploads\/[^/]+\//.exec(expectIn(line, "/uploads/"));
      expectIn((await send(`${url}data.bin`, {}, upload, { method: "PUT" })).text, "Shared file");
      expectIn(JSON.stringify(eng.messages.at(-1).json.files), `"size":${upload.length}`);
    },
    "Read 20 under 50 or 500 rules": async (client) =>
      expectMessages(await client.call("slack_read_messages", { channel: `#${busy.name}` }), busy.messages.slice(-20)),
    "List 100 channels under those rules": async (client) =>
      expectIn(await client.call("slack_list_channels", { limit: 100 }), /\bC0\w{9}\b/),
    "List people": async (client) => expectIn(await client.call("slack_list_users"), /\bU0\w{9}\b/),
    "Search people": async (client) =>
      expectIn(await client.call("slack_list_users", { query: "Cy Cole" }), workspace.people.cy.id),
    async "Post with a mention"(client) {
      await post(client, "thanks @cy");
      expectIn(JSON.stringify(eng.messages.at(-1).json), workspace.people.cy.id);
    },
    "A mistyped person": (client) => refused(client, "slack_read_messages", { channel: "@ana admni" }, ana.id),
    "A mistyped channel": (client) => refused(client, "slack_read_messages", { channel: "#porject-1" }, busy.name),
  };
  return { mcpUrl: workspace.mcpUrl, bearer, trials };
}
