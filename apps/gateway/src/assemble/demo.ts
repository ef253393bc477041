import { addWorkspace, createKey, newSecret, pageUrl, updateWorkspace } from "@belay/core";
import { busyWorkspace, startSandbox } from "@belay/sandbox";
import { manifest } from "@belay/slack";
import type { Logger } from "pino";
import type { Settings } from "../settings/read.ts";
import { openInMemory } from "./database.ts";
import { type Serving, startServing } from "./serve.ts";

const slug = "demo";

/** A gateway in memory, already set up on a sandbox Slack. */
export async function startDemo(settings: Settings, log: Logger) {
  const slack = await startSandbox({ switches: { ownLinks: true } });
  let serving: Serving | undefined;
  async function stop() {
    await serving?.stop();
    await slack.close();
  }

  try {
    const own = { slackUrl: slack.url, slackMcpUrl: slack.mcpUrl, secretKeys: [newSecret("demo")] };
    serving = await startServing({ ...settings, ...own }, log, openInMemory);
    const { core } = serving;
    const choices = { slug, events: "http", rotation: false, pkce: false } as const;
    const app = slack.addApp({ manifest: manifest({ ...choices, belayUrl: core.url }) });
    const { bot, admin } = busyWorkspace(slack, { app });
    const { clientId, clientSecret, signingSecret } = app;
    const { id } = await addWorkspace(core, { slug, botToken: bot.token, clientId, clientSecret, signingSecret });
    const eventsProvedAt = (await app.verifyEvents()) ? core.now() : null;
    const workspace = await updateWorkspace(core, id, { appId: app.id, eventsProvedAt });
    const terms = { name: "demo", level: "send", channels: "#*", approver: admin.id, ask: admin.id, askIn: "#general" };
    const { key } = await createKey(core, { workspace, member: undefined }, terms);
    const urls = {
      mcpUrl: pageUrl(core, workspace, "/mcp"),
      consoleUrl: pageUrl(core, workspace),
      slackUrl: slack.url,
    };
    return { shown: { ...urls, key, channel: "#general", person: admin.realName }, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
