import { createApp, startSandbox } from "@belay/sandbox";
import { onTestFinished } from "vitest";
import { createAppLink, manifest } from "../src/index.ts";
import { slackAt } from "./scripted.ts";

export const NOW = Date.UTC(2030, 0, 1);
export const BASE = "https://belay.example/slack/acme";

/** A sandbox workspace whose app was made from our manifest, through the one-click link. */
export async function sandboxed({ switches = {}, ...choices } = {}) {
  const sandbox = await startSandbox({ now: () => NOW, switches });
  onTestFinished(() => sandbox.close());
  const team = sandbox.addWorkspace();
  const setup = { belayUrl: "https://belay.example", slug: "acme", events: "socket", rotation: false, pkce: true };
  const { appId } = await createApp(createAppLink(sandbox.url, manifest({ ...setup, ...choices })), team);
  const ada = team.addPerson({ name: "ada", admin: true });
  return { sandbox, team, ada, app: sandbox.app(appId), ...slackAt(sandbox.url, () => NOW) };
}
