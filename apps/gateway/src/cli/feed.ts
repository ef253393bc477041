import { Problem } from "@belay/core";
import { type Command, Option } from "commander";
import { operate } from "../assemble/operate.ts";
import type { ResultOf } from "../assemble/operations.ts";
import { counted } from "../console/words.ts";
import { readSettings } from "../settings/read.ts";
import { secretSetting } from "../settings/secret-files.ts";
import { JSON_OPTION, type Output, print } from "./output.ts";

/** From the environment and never from arguments, which any user of the machine can read. */
const CREDENTIALS = {
  clientId: "SLACK_FEED_CLIENT_ID",
  clientSecret: "SLACK_FEED_CLIENT_SECRET",
  signingSecret: "SLACK_FEED_SIGNING_SECRET",
  appToken: "SLACK_FEED_APP_TOKEN",
};
const VARIABLES = `${CREDENTIALS.clientId}, ${CREDENTIALS.clientSecret}, and ${CREDENTIALS.signingSecret} or ${CREDENTIALS.appToken}`;

interface Options extends Output {
  manifest?: boolean;
  events?: "http" | "socket";
  replace?: boolean;
  remove?: boolean;
}

function refuse(fault: string): never {
  throw new Problem("settings", fault);
}

/** A refusal names a form's field, which here is a variable or an option. */
function refuseField({ message, field }: { message: string; field: string }): never {
  const variable = Object.entries(CREDENTIALS).find(([name]) => name === field)?.[1];
  const fix = variable ? ` It is read from ${variable}.` : field === "replace" ? " Add --replace for that." : "";
  throw new Problem("refused", message + fix);
}

function describe({ slug, feed, events, createLink }: ResultOf<"showFeed">): string {
  const way = (feed?.events ?? events) === "http" ? "signed HTTP" : "Socket Mode";
  if (!feed)
    return `${slug} has no feed. Create its Slack app, for ${way}, at the link below. Then set ${VARIABLES}, and run this again.\n\n${createLink}`;
  const standing = `The feed of ${slug} is the app with Client ID ${feed.clientId}, by ${way}. It is on for ${counted(feed.members, "member")}.`;
  if (feed.reached) return standing;
  const next =
    feed.events === "http"
      ? `While Belay is serving, open the feed's Event Subscriptions at Slack, press Retry beside the URL, and save: ${feed.subscriptions}`
      : `Belay connects to it while it is serving. \`belay doctor ${slug}\` checks that.`;
  return `${standing}\n${next}`;
}

async function feed(slug: string, options: Options) {
  const settings = readSettings(process.env);
  const { events, replace } = options;
  if (options.remove) {
    const removed = await operate(settings, "removeFeed", { slug });
    const whose = `the feed tokens of ${counted(removed.members, "member")}`;
    return print(options, removed, `Removed the feed of ${slug}. While it is serving, Belay revokes ${whose}.`);
  }
  const given = Object.entries(CREDENTIALS).map(([field, name]) => [field, secretSetting(process.env, name, refuse)]);
  const saving = !options.manifest && given.some(([, value]) => value);
  if (replace && !saving) throw new Problem("no_credentials", `To replace the feed, set ${VARIABLES}.`);
  if (saving) {
    const { refused } = await operate(settings, "saveFeed", { ...Object.fromEntries(given), slug, events, replace });
    if (refused) refuseField(refused);
  }
  const shown = await operate(settings, "showFeed", { slug, events });
  print(options, shown, options.manifest ? shown.manifest : describe(shown));
}

export function addFeedCommand(workspace: Command): void {
  workspace
    .command("feed <slug>")
    .description(`add or change the feed from ${VARIABLES}; with none set, show it`)
    .option("--manifest", "only print the manifest of the feed's Slack app")
    .addOption(new Option("--events <way>", "how its events come, if not as now").choices(["http", "socket"]))
    .option("--replace", "confirm that another app switches the feed off for every member")
    .addOption(new Option("--remove", "remove it, and revoke its tokens").conflicts(["manifest", "events", "replace"]))
    .option(...JSON_OPTION)
    .action(feed);
}
