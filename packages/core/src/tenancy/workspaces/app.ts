import type { Feed, Workspace } from "@belay/db";
import { appSettingsLink, createAppLink, feedManifest, MANIFEST_VERSION, manifest, pkceFits } from "@belay/slack";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { requireRole } from "../members/roles.ts";
import { NO_EVENTS_SEEN } from "./events-seen.ts";
import { isClaimed } from "./identity.ts";
import { changeWorkspace } from "./store.ts";

/** What the manifest depends on, as chosen at setup. */
export interface AppChoices {
  events: string;
  rotation: boolean;
  orgWide: boolean;
}

export const onLoopback = (url: string) => !pkceFits(url);

/** The real Slack cannot send events to this machine's own address, though a Slack that is here too can. */
export const slackMayReach = (core: Core) => !onLoopback(core.url) || onLoopback(core.slack.url);

export function readChoices(core: Core, { events, rotation, orgWide }: AppChoices) {
  if (events !== "http" && events !== "socket")
    throw new Problem("invalid_choice", "Say whether Slack can reach this address.", "events");
  if (events === "http" && !slackMayReach(core))
    throw new Problem("invalid_choice", `Slack cannot reach ${core.url}. Choose Socket Mode.`, "events");
  return { events, rotation, orgWide } as const;
}

/** Changes what the manifest says. The app at Slack follows only when the manifest is pasted into it. */
export function changeChoices(core: Core, actor: MemberOrOperator, typed: AppChoices): Promise<Workspace> {
  requireRole(actor, "admin");
  const { workspace } = actor;
  const { events, rotation, orgWide } = readChoices(core, typed);
  const chosen = { events, rotation: rotation || rotationIsFixed(workspace) };
  return changeWorkspace(core, actor, {
    action: "workspace.app",
    set: {
      ...chosen,
      // Once Slack has said which the workspace is, a team or an org, it is no longer a choice.
      orgWide: isClaimed(workspace) ? undefined : orgWide,
      // Presses are now verified with another secret.
      relayId: events === workspace.events ? undefined : null,
      ...(events !== workspace.events && NO_EVENTS_SEEN),
    },
    detail: chosen,
  });
}

export const manifestIsOutdated = (workspace: Workspace) => workspace.manifestVersion < MANIFEST_VERSION;

/** An admin's confirmation that the app has the current manifest. Where there is a bot, reinstalling it shows that. */
export function confirmManifest(core: Core, actor: MemberOrOperator): Promise<Workspace> {
  requireRole(actor, "admin");
  const set = { manifestVersion: MANIFEST_VERSION };
  return changeWorkspace(core, actor, { action: "workspace.app", set, detail: set });
}

/** Slack lets no app turn rotation off again. */
export const rotationIsFixed = (workspace: Workspace) => workspace.rotation && workspace.clientId !== null;

/** The workspace's manifest as JSON, and the link that makes an app from it. */
export function manifestOf(core: Core, workspace: Workspace): { json: string; createLink: string } {
  const app = manifest({ ...workspace, belayUrl: core.url });
  return { json: JSON.stringify(app, null, 2), createLink: createAppLink(core.slack.url, app) };
}

/** The same for the feed, which rotates its tokens if the first app does. */
export function feedManifestOf(core: Core, workspace: Workspace, events: Feed["events"]) {
  const app = feedManifest({ ...workspace, events, belayUrl: core.url });
  return { json: JSON.stringify(app, null, 2), createLink: createAppLink(core.slack.url, app) };
}

/** A page of the first app's or the feed's settings at Slack, or the list of apps while its ID is unknown. */
export function slackSettingsLink(core: Core, { appId }: Workspace | Feed, page?: string): string {
  const link = appSettingsLink(core.slack.url, appId ?? "", page);
  return appId ? link : new URL("/apps", link).href;
}
