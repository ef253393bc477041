import { SECOND } from "@belay/core";
import type { Command } from "commander";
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

function section(title: string, checks: Check[]): string {
  const lines = checks.map(({ name, status, detail, fix, link }) =>
    [`  ${status.padEnd(4)}  ${name}: ${detail}`, fix, link].filter(Boolean).join("\n        "),
  );
  return [title, ...lines].join("\n");
}

async function doctor(slug: string | undefined, options: Output & { probe: boolean }) {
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
    .option(...JSON_OPTION)
    .action(doctor);
}
