import { Problem, SECOND } from "@belay/core";
import type { Command } from "commander";
import { section } from "../assemble/live-report.ts";
import { operate } from "../assemble/operate.ts";
import type { Check } from "../assemble/operations.ts";
import { readSettings } from "../settings/read.ts";
import { explain, JSON_OPTION, type Output, print } from "./output.ts";

async function checkAddress(url: string): Promise<Check> {
  const request = fetch(`${url}/readyz`, { signal: AbortSignal.timeout(5 * SECOND), redirect: "manual" });
  const status = await request.then((response) => response.status).catch(() => undefined);
  if (status === 200) return { name: "Address", status: "ok", detail: `${url} is ready` };
  const detail = status ? `${url}/readyz answers ${status}` : `${url} does not answer from here`;
  return { name: "Address", status: "warn", detail, fix: "Start `belay serve`, and check BELAY_URL and any proxy." };
}

async function examine(slug: string | undefined, probe: boolean) {
  const gateway: Check[] = [];
  let stage = "Settings";
  try {
    const settings = readSettings(process.env);
    gateway.push({ name: stage, status: "ok", detail: "all are well formed" });
    stage = "Database";
    const { url, checks, workspaces } = await operate(settings, "examine", { slug, probe });
    return { gateway: [...gateway, ...checks, await checkAddress(url)], workspaces };
  } catch (error) {
    gateway.push({ name: stage, status: "fail", detail: explain(error) });
    return { gateway, workspaces: [] };
  }
}

async function live(slug: string | undefined, channel: string, options: Output) {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      console.error("Stopping once the channel is cleaned up.");
      stop.abort();
    });
  }
  const result = await operate(readSettings(process.env), "checkLive", { slug, channel }, stop.signal);
  const rest = "Search and a forwarded call need a member's token: run the live check on the console's Settings page.";
  print(options, result, `${result.report}\n\n${rest}`);
  if (!result.ok) process.exitCode = 1;
}

async function doctor(
  slug: string | undefined,
  options: Output & { probe: boolean; live?: boolean; channel?: string },
) {
  const channel = options.channel?.trim();
  if (options.live && channel) return live(slug, channel, options);
  if (options.live || channel !== undefined) {
    const example = "belay doctor --live --channel '#belay-test'";
    throw new Problem("bad_arguments", `The live check posts in a scratch channel that you name, as in: ${example}`);
  }
  const { gateway, workspaces } = await examine(slug, options.probe);
  const ok = [...gateway, ...workspaces.flatMap(({ checks }) => checks)].every(({ status }) => status !== "fail");
  const sections = workspaces.map(({ slug, checks }) => section(`Workspace ${slug}`, checks));
  print(options, { ok, gateway, workspaces }, [section("Gateway", gateway), ...sections].join("\n\n"));
  if (!ok) process.exitCode = 1;
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check settings, database, each Slack app, scopes, events and Slack's MCP server")
    .argument("[slug]", "only this workspace")
    .option("--no-probe", "skip the harmless trials of what Slack does not document")
    .option("--live", "instead, try what Belay assumes of Slack in a scratch channel, and clean up")
    .option("--channel <channel>", "the scratch channel for --live")
    .option(...JSON_OPTION)
    .action(doctor);
}
