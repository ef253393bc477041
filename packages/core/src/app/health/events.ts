import { type EventApp, type Feed, feeds, type Workspace, workspaces } from "@belay/db";
import { formatTime } from "@belay/markdown";
import { lostEvents } from "../../features/index/outages.ts";
import type { Core } from "../../platform/core/core.ts";
import { DAY } from "../../platform/time/durations.ts";
import { slackSettingsLink } from "../../tenancy/workspaces/app.ts";
import { appTokenRefusal } from "../../tenancy/workspaces/credentials.ts";
import { socketState } from "../events/sockets.ts";
import { type Checker, type Finding, fail, ok, settingsLink, warn } from "./check.ts";

export const QUIET_DAYS = 7;

/** Why an app in Socket Mode has no socket, if so. A command has none of its own, so it asks Slack for an address. */
export async function socketFinding(core: Core, row: Workspace | Feed, app: EventApp): Promise<Finding | undefined> {
  const { id, events, appToken } = row;
  const state = socketState(core, id, app);
  if (events !== "socket" || state === "connected" || !appToken) return undefined;
  const token = await core.vault.open((app === "bot" ? workspaces : feeds).appToken, id, appToken);
  const refusal = await appTokenRefusal(core, app === "bot" ? id : `${id}/feed`, token);
  const fault = refusal ?? (state === "connecting" ? undefined : state);
  if (!fault) return undefined;
  const fix = "Check that Socket Mode is on in the app, and give a live App-Level Token with connections:write.";
  return fail(`Socket Mode is not connected (${fault})`, fix, slackSettingsLink(core, row, "general"));
}

/** Whether an app has lost events in the last day. */
export async function lossFinding(core: Core, workspace: Workspace, row: Workspace | Feed, app: EventApp) {
  const outage = await lostEvents(core, workspace, app);
  if (!outage) return undefined;
  const since = `${formatTime(outage.startsAt, "UTC")} UTC`;
  const link = slackSettingsLink(core, row, "event-subscriptions");
  if (outage.cause === "rate-limited")
    return fail(
      `Slack dropped events from ${since}, since the app passed its cap of 30,000 an hour`,
      `Belay reads what it missed. If it happens often, ${app === "bot" ? "take the bot out of" : "quieten"} the busiest channels.`,
      link,
    );
  const fix = "Slack switches an app's events off when too many fail. Turn Event Subscriptions on again, and save.";
  if (outage.endsAt === null)
    return fail(`messages have been posted since ${since} for which no event came`, fix, link);
  const detail = `events were missing from ${since} to ${formatTime(outage.endsAt, "UTC")} UTC, and are arriving again`;
  return fail(
    detail,
    "Belay reads what it missed. See that Event Subscriptions are on. This clears after a day.",
    link,
  );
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

  const fault = (await socketFinding(core, workspace, "bot")) ?? (await lossFinding(core, workspace, workspace, "bot"));
  if (fault) return fault;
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
