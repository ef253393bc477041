import { rawClient } from "./client.ts";
import { addUsualRules, busyChannel } from "./office.ts";
import type { Run } from "./run.ts";
import { type DatabaseName, prepareSite } from "./site.ts";
import { startSlack } from "./slack.ts";
import { atRest } from "./usage.ts";

export type SmallOffice = Awaited<ReturnType<typeof openSmallOffice>>;

/** The built gateway on either database, with one busy channel, events flowing, and a client for each revision. */
export async function openSmallOffice(run: Run, database: DatabaseName) {
  const slack = await startSlack(run);
  const site = await prepareSite(run, slack, database);
  const workspace = await site.seed(async ({ core, addWorkspace }) => {
    const seeded = await addWorkspace();
    await addUsualRules(core, seeded);
    const { bearer, refreshToken } = await seeded.grant(seeded.people.ben);
    return { ...seeded, channel: busyChannel(seeded, 1), bearer, refreshToken };
  });
  const gateway = await site.serve();
  await workspace.app.verifyEvents();
  await atRest(gateway.pid);
  const clients = [false, true].map((modern) => rawClient(workspace.mcpUrl, workspace.bearer, modern));
  return { ...workspace, slack, site, gateway, clients };
}
