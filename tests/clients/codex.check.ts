import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { wordsOn } from "../support/cards.ts";
import { startLaptop } from "./laptop.ts";
import { memberWithRelay } from "./member.ts";
import { startModel } from "./model.ts";

const configOf = (model: string, project: string) => `
model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
mcp_oauth_credentials_store = "file"
analytics.enabled = false
feedback.enabled = false
features.default_mode_request_user_input = true
model_providers.scripted = { name = "scripted", base_url = "${model}/v1", wire_api = "responses" }
projects."${project}".trust_level = "trusted"
`;

test("Codex takes the configuration, signs in, and is answered from Slack", async () => {
  const [model, slack] = await Promise.all([startModel(), memberWithRelay()]);
  const { ana, channels } = slack;
  const laptop = await startLaptop({ BROWSER: "true" });
  const config = join(laptop.home, ".codex/config.toml");
  await mkdir(join(laptop.home, ".codex"));
  await writeFile(config, configOf(model.url, laptop.project));
  const login = await laptop.terminal(slack.command("Codex"));
  await fetch(await slack.signInAt(login));
  await login.shows(/Successfully logged in/);

  // With nobody to ask, a writing tool needs an approval mode.
  async function postByExec(text: string) {
    const exec = laptop.shell("codex exec --skip-git-repo-check Post");
    const input = { channel: "#eng", text, as: "bot" };
    await model.turn({ namespace: "mcp__slack_acme", tool: "slack_post_message", input });
    await model.turn({ say: "Done." });
    await exec;
    return channels.eng.messages.at(-1).text === text;
  }
  expect(await postByExec("refused")).toBe(false);
  const approve = '$&\ndefault_tools_approval_mode = "approve"';
  await writeFile(config, (await readFile(config, "utf8")).replace("[mcp_servers.slack-acme]", approve));
  expect(await postByExec("posted")).toBe(true);

  for (const _ of ["once", "again"]) await laptop.shell(slack.command("Codex hooks"));
  await slack.switchAway("on");
  const codex = await laptop.terminal("codex --no-daemon --no-alt-screen -a on-request -s read-only");
  await codex.shows(/Trust all/);
  await codex.press("2");
  await codex.shows(/› 2/);
  await codex.press("Enter");
  await codex.shows(/scripted default/);
  await codex.enter("Paint the shop");

  const escalated = { sandbox_permissions: "require_escalated", justification: "To paint" };
  const touch = (file: string) => model.turn({ tool: "exec_command", input: { cmd: `touch ${file}`, ...escalated } });
  const { all } = await touch("allowed");
  expect(all).toContain("slack_post_message");
  expect(all).not.toContain("belay_hook");
  await ana.press(await slack.card("touch allowed"), "Allow");
  await touch("denied");
  await ana.press(await slack.card("touch denied"), "Deny");

  // A command is reported with the folder that the model chose. A patch is reported with the session's, wherever it goes.
  const workdir = join(laptop.project, "../shed");
  await mkdir(workdir);
  const justification = "network-access https://pypi.org:443";
  const elsewhere = { tool: "exec_command", input: { ...escalated, cmd: "touch moved", workdir, justification } };
  expect((await model.turn(elsewhere)).news).toContain("denied this from Slack");
  const command = await slack.card(`${workdir}\ncommand:\ntouch moved`);
  expect(wordsOn(command)).toContain(`Unverified note:\n${justification}`);
  await ana.press(command, "Allow");
  const cmd = "apply_patch <<'END'\n*** Begin Patch\n*** Add File: patched\n+hi\n*** End Patch\nEND";
  await model.turn({ tool: "exec_command", input: { cmd, workdir } });
  const patch = await slack.card("Add File: patched");
  expect(wordsOn(patch)).not.toContain(laptop.project);
  await ana.press(patch, "Allow");

  const options = ["Red", "Green"].map((label) => ({ label, description: `A ${label} door` }));
  const questions = [{ id: "door", question: "Which colour?", header: "Door", options }];
  await model.turn({ tool: "request_user_input", input: { questions } });
  expect(["moved", "patched"].filter((file) => existsSync(join(workdir, file)))).toEqual(["moved", "patched"]);
  await ana.press(await slack.card("Which colour?"), "Green");
  expect((await model.turn({ say: "The door is painted." })).news).toMatch(/Which colour\?.{1,6}Green/);
  expect(["allowed", "denied"].filter((file) => existsSync(join(laptop.project, file)))).toEqual(["allowed"]);

  ana.reply(await slack.card("The door is painted."), "Now the roof");
  expect((await model.turn({ say: "The roof is painted." })).news).toContain("Now the roof");
  const finished = await slack.card("The roof is painted.");

  // Codex queues what is typed while a hook is held, so it is Esc that releases it.
  await codex.press("Escape");
  await slack.says(finished, "has stopped waiting");

  await slack.lowerToReading();
  await codex.enter("Paint the gate");
  await model.turn({ say: "The gate is painted." });
  await codex.shows(/relay needs the bot/);
});
