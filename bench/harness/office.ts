import { addRules, type Core, type TypedRule } from "@belay/core";
import { type Channel, chatter } from "@belay/sandbox";
import { rawClient } from "./client.ts";
import type { Run } from "./run.ts";
import { prepareSite, type Seeded, type Seeder } from "./site.ts";
import { startSlack } from "./slack.ts";
import { atRest } from "./usage.ts";

export const CONNECTIONS = 32;

/** What a careful team might set. All are weighed for each call. A rule on reading bars forwarded reads of messages. */
export async function addUsualRules(core: Core, workspace: Seeded, readRules = true): Promise<void> {
  workspace.team.addGroup({ handle: "contractors", members: [workspace.people.cy] });
  const rules: Partial<TypedRule>[] = [
    { channels: "#hr-*, #legal-*" },
    { access: "write", channels: workspace.channels.general.id },
    { access: "write", kinds: ["shared"] },
    { access: "read", kinds: ["group-dm"], identity: "bot" },
    { channels: "#prod-*", who: "group", whoName: "@contractors" },
  ];
  const operator = await workspace.operator();
  for (const rule of rules)
    await addRules(core, operator, {
      verdict: "deny",
      access: "both",
      ...rule,
      ...(!readRules && { access: "write" }),
    });
}

/** A public channel of ordinary messages, which Ben and the bot are in. */
export function busyChannel({ team, people, bot }: Seeded, seed: number, count = 100): Channel {
  const channel = team.addChannel({ name: `project-${seed}`, members: [people.ana, people.ben, people.cy, bot] });
  chatter(channel, { count, seed });
  return channel;
}

/** One workspace with rules, two channels to read and one to post in for each connection, and Ben's grant. */
export async function seedOffice({ core, addWorkspace }: Seeder, readRules = true) {
  const workspace = await addWorkspace();
  const { team, people, bot } = workspace;
  const toRead = Array.from({ length: 2 * CONNECTIONS }, (_, index) => busyChannel(workspace, index + 1));
  const toPost = Array.from({ length: CONNECTIONS }, (_, index) =>
    team.addChannel({ name: `updates-${index + 1}`, members: [people.ben, bot] }),
  );
  await addUsualRules(core, workspace, readRules);
  const { bearer } = await workspace.grant(people.ben, { approval: "risky" });
  return { ...workspace, toRead, toPost, bearer };
}

export type Office = Awaited<ReturnType<typeof openOffice>>;

/** The built gateway on PostgreSQL, serving that workspace. */
export async function openOffice(
  run: Run,
  o: { env?: Record<string, string>; statementLog?: boolean; readRules?: boolean } = {},
) {
  const slack = await startSlack(run);
  const site = await prepareSite(run, slack);
  const workspace = await site.seed((seeder) => seedOffice(seeder, o.readRules));
  if (o.statementLog) await site.postgres.sql`alter database postgres set log_statement = 'all'`;
  const gateway = await site.serve(o.env);
  await atRest(gateway.pid);
  return { ...workspace, slack, site, gateway, client: rawClient(workspace.mcpUrl, workspace.bearer, run.modern) };
}
