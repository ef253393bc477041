import { randomBytes } from "node:crypto";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Command, InvalidArgumentError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { messageOf, Refusal } from "../refusal.ts";
import { createCompanion } from "../serve/companion.ts";
import { serveHttp } from "../serve/http.ts";
import { DEFAULT_PROFILE, loadProfile } from "../slack/profile.ts";
import { diagnose } from "./doctor.ts";

type ServeOptions = { allowWrite?: boolean; sendTo?: string[]; botName?: string[]; profile?: string; http?: number };

const PROFILE = ["--profile <file>", "a JSON file that overrides parts of the profile"] as const;

function names(value: string, earlier: string[] = []): string[] {
  const list = value.split(",").map((name) => name.trim());
  if (list.includes("")) throw new InvalidArgumentError("Give names with commas between them.");
  return [...earlier, ...list];
}

function port(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError("Give a port from 0 to 65535.");
  return Number(value);
}

async function serve(options: ServeOptions): Promise<void> {
  const createServer = createCompanion({
    profile: loadProfile(options.profile),
    allowWrite: options.allowWrite ?? false,
    sendTo: options.sendTo,
    botNames: ["Belay", ...(options.botName ?? [])],
  });
  if (options.http === undefined) {
    serveStdio(createServer);
    return;
  }
  const given = process.env.BELAY_DESKTOP_TOKEN;
  if (given && !/^[\w.~+/-]{32,}=*$/.test(given)) {
    throw new Refusal("BELAY_DESKTOP_TOKEN must be 32 or more letters and digits. Try: openssl rand -hex 32");
  }
  const token = given || randomBytes(32).toString("base64url");
  const url = await serveHttp(createServer, options.http, token);
  console.error(`Serving ${url}\nAuthorization: Bearer ${given ? "$BELAY_DESKTOP_TOKEN" : token}`);
}

async function doctor(options: { profile?: string; json?: boolean }): Promise<void> {
  const checks = await diagnose(loadProfile(options.profile));
  const lines = checks.map(({ status, name, detail }) => `${status.padEnd(5)}${name.padEnd(26)}${detail}`);
  console.log(options.json ? JSON.stringify(checks, null, 2) : lines.join("\n"));
  if (checks.some(({ status }) => status === "fail")) process.exitCode = 1;
}

const program = new Command(manifest.name).description(manifest.description).version(manifest.version);
program.showHelpAfterError("The commands are serve, doctor and profile. Each takes --help.");
program
  .command("serve", { isDefault: true })
  .description("serve MCP on stdio (the default command; see `serve --help` for --allow-write and --http)")
  .option("--allow-write", "also offer the tools that send, click, type and press keys")
  .option("--send-to <names>", "write only to these conversations, such as '#deploys,@Ana Ruiz'", names)
  .option("--bot-name <names>", "other names that Belay's bot has in your workspaces", names)
  .option(...PROFILE)
  .option("--http <port>", "serve on 127.0.0.1 instead, with BELAY_DESKTOP_TOKEN or a new token", port)
  .action(serve);
program
  .command("doctor")
  .description("check the set-up, and which of the profile's selectors match the running app")
  .option(...PROFILE)
  .option("--json", "print JSON")
  .action(doctor);
program
  .command("profile")
  .description("print the default profile as JSON")
  .action(() => console.log(JSON.stringify(DEFAULT_PROFILE, null, 2)));

await program.parseAsync().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
