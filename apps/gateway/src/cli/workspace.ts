import { Problem } from "@belay/core";
import type { Command } from "commander";
import { operate } from "../assemble/operate.ts";
import { readSettings } from "../settings/read.ts";
import { secretSetting } from "../settings/secret-files.ts";
import { addFeedCommand } from "./feed.ts";
import { columns, JSON_OPTION, type Output, print } from "./output.ts";

/** From the environment and never from arguments, which any user of the machine can read. */
const CREDENTIALS = {
  botToken: "SLACK_BOT_TOKEN",
  clientId: "SLACK_CLIENT_ID",
  clientSecret: "SLACK_CLIENT_SECRET",
  signingSecret: "SLACK_SIGNING_SECRET",
  appToken: "SLACK_APP_TOKEN",
};
const VARIABLES = Object.values(CREDENTIALS).join(", ");

function refuse(fault: string): never {
  throw new Problem("settings", fault);
}

async function add(slug: string, options: Output & { pkce?: boolean; rotation?: boolean }) {
  const settings = readSettings(process.env);
  const given = Object.entries(CREDENTIALS).map(([field, name]) => [field, secretSetting(process.env, name, refuse)]);
  if (!given.some(([, value]) => value)) {
    const ways = `Set any of ${VARIABLES}, or run \`belay workspace invite\` to set it up in a browser.`;
    throw new Problem("no_credentials", `There are no credentials to add it with. ${ways}`);
  }
  const { pkce, rotation } = options;
  const added = await operate(settings, "addWorkspace", { ...Object.fromEntries(given), slug, pkce, rotation });
  const lines = [
    `Added ${added.slug} (${added.name}). Its MCP URL is ${added.mcpUrl}`,
    !added.signIn &&
      "With a bot token alone it serves service keys, and members cannot sign in: see `belay key create`.",
    added.setup && `It has no bot token, so Slack has yet to say whose it is. Finish here: ${added.setup}`,
  ];
  print(options, added, lines.filter(Boolean).join("\n"));
}

async function list(options: Output) {
  const all = await operate(readSettings(process.env), "listWorkspaces", {});
  const rows = all.map(({ slug, name, ready, bot, signIn, events, feed, mcpUrl }) => {
    const has = [bot && "bot", signIn && "sign-in", events && `${events} events`, feed && "feed"]
      .filter(Boolean)
      .join(", ");
    return [slug, name, ready ? has : "setup unfinished", mcpUrl];
  });
  const none = "No workspaces yet. `belay workspace invite` prints a setup link.";
  print(options, all, all.length > 0 ? columns([["SLUG", "NAME", "HAS", "MCP URL"], ...rows]) : none);
}

async function remove(slug: string, options: Output & { yes?: boolean }) {
  if (!options.yes)
    throw new Problem("unconfirmed", `This deletes ${slug}'s members, keys, rules and ledger for good. Add --yes.`);
  const { unrevoked } = await operate(readSettings(process.env), "removeWorkspace", { slug });
  const left = unrevoked > 0 ? ` Slack did not confirm revoking ${unrevoked} of its tokens: remove the app there.` : "";
  print(options, { slug, unrevoked }, `Removed ${slug}.${left}`);
}

/** The link alone goes to standard output, so that `LINK=$(belay workspace invite)` works. */
function printLink(options: Output, result: { link: string }, meaning: string) {
  if (!options.json) console.error(meaning);
  print(options, result, result.link);
}

async function invite(slug: string | undefined, options: Output & { reopen?: boolean }) {
  const settings = readSettings(process.env);
  if (!options.reopen)
    return printLink(options, await operate(settings, "invite", { slug }), "This link sets up one new workspace.");
  if (!slug) throw new Problem("no_slug", "Name the workspace to reopen. `belay workspace list` shows them.");
  const result = await operate(settings, "reopen", { slug });
  const meaning = `This link reopens the setup of ${result.reopens}, and its earlier links have ended.`;
  printLink(options, result, `${meaning} Its holder can replace the Slack app and become an admin there.`);
}

export function addWorkspaceCommands(program: Command): void {
  const workspace = program
    .command("workspace")
    .description("add, list, remove and invite workspaces, and add their feeds");
  workspace
    .command("add <slug>")
    .description(`add a workspace from ${VARIABLES}, whichever are set`)
    .option("--pkce", "the Slack app has PKCE on")
    .option("--rotation", "the Slack app has token rotation on")
    .option(...JSON_OPTION)
    .action(add);
  addFeedCommand(workspace);
  workspace
    .command("list")
    .description("list the workspaces")
    .option(...JSON_OPTION)
    .action(list);
  workspace
    .command("remove <slug>")
    .description("delete a workspace with all its data, and revoke its tokens at Slack")
    .option("-y, --yes", "confirm it")
    .option(...JSON_OPTION)
    .action(remove);
  workspace
    .command("invite [slug]")
    .description("print a setup link for a new workspace")
    .option("--reopen", "reopen the setup of one that exists; the link's holder can become its admin")
    .option(...JSON_OPTION)
    .action(invite);
}
