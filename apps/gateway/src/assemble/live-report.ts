import { type Check, type Core, checkLive, getFeed, type MemberOrOperator } from "@belay/core";
import { version } from "../../../../package.json";

/** A title and its checks, as `belay doctor` prints them. */
export function section(title: string, checks: Check[]): string {
  const lines = checks.map(({ name, status, detail, fix, link }) =>
    [`  ${status.padEnd(4)}  ${name}: ${detail}`, fix, link].filter(Boolean).join("\n        "),
  );
  return [title, ...lines].join("\n");
}

/** Runs the live check. The command and the console both give `report`, which is fit for a public bug report. */
export async function liveReport(core: Core, actor: MemberOrOperator, channel: string | undefined, stop: AbortSignal) {
  const checks = await checkLive(core, actor, channel, stop);
  const { orgWide, enterpriseId, events, rotation } = actor.workspace;
  const feed = await getFeed(core, actor.workspace.id);
  const setup = [
    `Belay ${version}`,
    `Node ${process.versions.node}`,
    core.kind === "postgres" ? "PostgreSQL" : "embedded database",
    orgWide ? "a whole Grid org" : enterpriseId ? "one team of a Grid org" : "one team",
    `events by ${events}`,
    feed ? `feed by ${feed.events}` : "no feed",
    `token rotation ${rotation ? "on" : "off"}`,
  ];
  const ok = checks.every(({ status }) => status !== "fail");
  return { ok, checks, report: section(`Live check: ${setup.join(", ")}`, checks) };
}
