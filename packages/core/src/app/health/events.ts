import { type Workspace, workspaces } from "@belay/db";
import { formatTime } from "@belay/markdown";
import type { Core } from "../../platform/core/core.ts";
import { DAY } from "../../platform/time/durations.ts";
import { slackSettingsLink } from "../../tenancy/workspaces/app.ts";
import { appTokenRefusal } from "../../tenancy/workspaces/credentials.ts";
import { socketState } from "../events/sockets.ts";
import { type Checker, fail, ok, settingsLink, warn } from "./check.ts";

const QUIET_DAYS = 7;

/** Why there is no socket, if there is none. A command has no socket of its own, so it asks Slack for an address. */
async function socketFault(core: Core, { id, appToken }: Workspace): Promise<string | undefined> {
  const state = socketState(core, id);
  if (state === "connected" || !appToken) return undefined;
  const token = await core.vault.open(workspaces.appToken, id, appToken);
  const refusal = await appTokenRefusal(core, id, token);
  return refusal ?? (state === "connecting" ? undefined : state);
}

export const checkEvents: Checker = async (core, { workspace }) => {
  const { botUserId, events, eventsProvedAt, eventsHeardAt } = workspace;
  if (!botUserId) return undefined;
  const link = settingsLink(core, workspace);
  const [way, secret, secretName] =
    events === "http"
      ? ["signed HTTP", workspace.signingSecret, "Signing Secret"]
      : ["Socket Mode", workspace.appToken, "App-Level Token"];
  if (!secret) {
    const report = workspace.clientId ? fail : warn;
    return report(
      `none can arrive, since ${way} needs the app's ${secretName}`,
      "Give it: answers and approvals come as events.",
      link,
    );
  }

  const fault = events === "socket" && (await socketFault(core, workspace));
  if (fault) {
    const fix = "Check that Socket Mode is on in the app, and give a live App-Level Token with connections:write.";
    return fail(`Socket Mode is not connected (${fault})`, fix, slackSettingsLink(core, workspace, "general"));
  }
  if (!eventsProvedAt)
    return warn(`no button press has arrived by ${way} yet`, "Send the test DM, and press its button.", link);
  if (!eventsHeardAt || core.now() - eventsHeardAt > QUIET_DAYS * DAY) {
    return warn(
      `a button press has arrived by ${way}, but no event ${eventsHeardAt ? `for ${QUIET_DAYS} days` : "has"}`,
      "See that the app's Event Subscriptions are on, and any request URL is verified. Then write to the bot.",
      slackSettingsLink(core, workspace, "event-subscriptions"),
    );
  }
  return ok(`they arrive by ${way}, as lately as ${formatTime(eventsHeardAt, "UTC")} UTC`);
};
