import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startSandbox } from "@belay/sandbox";
import { expect, onTestFinished } from "vitest";
import { castWorkspace } from "../../support/cast.ts";
import { runBelay, serveBelay } from "../../support/command.ts";
import { mcpClient } from "../../support/mcp-client.ts";
import { startPostgres } from "../../support/postgres.ts";
import { freePort } from "../../support/waiting.ts";

export async function scratch() {
  const folder = await mkdtemp(join(tmpdir(), "belay-command-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function postgresServer() {
  const server = await startPostgres({ durable: false });
  onTestFinished(server.close);
  return server;
}

/** One installation, as its operator sees it: settings, the built command, and a sandbox for Slack. */
export async function site(settings = {}) {
  const slack = await startSandbox({ switches: { rateLimits: false } });
  onTestFinished(slack.close);
  const PORT = String(await freePort());
  const BELAY_URL = `http://127.0.0.1:${PORT}`;
  const env = { PORT, BELAY_URL, BELAY_SLACK_URL: slack.url, BELAY_DATA_DIR: await scratch(), ...settings };
  const run = (line, more = {}, input = undefined) => runBelay(line.split(" "), { ...env, ...more }, input);

  async function json(line, more = {}) {
    const result = await run(`${line} --json`, more);
    expect(result.code, result.stderr).toBe(0);
    return result.json();
  }

  return {
    slack,
    env,
    run,
    json,
    /** What a command that must fail says. */
    async refusal(line, more = {}, input = undefined) {
      const { code, stderr } = await run(line, more, input);
      expect(code).toBe(1);
      return stderr;
    },
    async serve(more = {}) {
      const gateway = await serveBelay({ ...env, ...more });
      onTestFinished(async () => void (await gateway.stop("SIGKILL")));
      return gateway;
    },
    /** A workspace with a key, both made by the command. */
    async addWorkspace(slug = "acme") {
      const cast = castWorkspace(slack, BELAY_URL, { slug });
      const { botToken, clientId, clientSecret, signingSecret } = cast.credentials;
      const app = { SLACK_CLIENT_ID: clientId, SLACK_CLIENT_SECRET: clientSecret, SLACK_SIGNING_SECRET: signingSecret };
      await json(`workspace add ${slug}`, { ...app, SLACK_BOT_TOKEN: botToken });
      const { key } = await json(`key create ${slug} --name ci --level send --channels #eng,#gen*`);
      cast.people.ana.post(cast.channels.eng, "walnut");
      const client = (address = BELAY_URL) => mcpClient(`${address}/w/${slug}/mcp`, key);
      const read = async (address) =>
        (await (await client(address)).call("slack_read_messages", { channel: "eng" })).text;
      return { ...cast, key, client, read };
    },
  };
}
