import { rawClient } from "./client.ts";
import type { Run } from "./run.ts";
import { type Busy, prepareSite } from "./site.ts";
import { startSlack } from "./slack.ts";
import { atRest } from "./usage.ts";

export const SLACK_DELAY_MS = 100;

export type Company = Awaited<ReturnType<typeof openCompanies>>["companies"][number];

/**
 * Copies of the sandbox's two-week workspace, in which every member has a connection that holds nothing for approval.
 * Slack's limits are on, its events flow, and each of its answers is delayed.
 */
export async function openCompanies(run: Run, seeds: number[]) {
  const slack = await startSlack(run);
  const site = await prepareSite(run, slack);
  async function connectAll(busy: Busy) {
    const grants = await Promise.all(busy.members.map((person) => busy.grant(person)));
    const clients = grants.map(({ bearer }) => rawClient(busy.mcpUrl, bearer, run.modern));
    return { ...busy, clientOf: (person: Busy["members"][number]) => clients[busy.members.indexOf(person)] };
  }
  const companies = await site.seed(({ addBusyWorkspace }) =>
    Promise.all(seeds.map((seed) => addBusyWorkspace(seed).then(connectAll))),
  );
  const gateway = await site.serve();
  for (const { app } of companies) await app.verifyEvents();
  await atRest(gateway.pid);
  slack.switches.rateLimits = true;
  slack.faults.add({ kind: "delay", ms: SLACK_DELAY_MS, times: Number.POSITIVE_INFINITY });
  return { slack, companies };
}

export const sentAt = ({ micros }: { micros: number }) => micros / 1000;

/** What a member's catch-up over so many hours must give. */
export const urgentFor = ({ planted }: Company, person: unknown, hours: number) =>
  planted
    .filter(
      ({ member, message, handled }) => member === person && !handled && Date.now() - sentAt(message) < hours * 3.6e6,
    )
    .map(({ message }) => message);
