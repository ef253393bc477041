// Makes this version's fixture through the product: see docs/testing.md. It needs PostgreSQL and pg_dump.
import { execFileSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { addWorkspace, exportBackup, findWorkspace, MINUTE, reopenLink } from "@belay/core";
import { allTables, openEmbedded } from "@belay/db";
import { version } from "../../package.json";
import { keepStreamOn } from "../../packages/core/src/app/ledger-stream/switch.ts";
import { MIGRATIONS, startBelay, startPostgres, until } from "../support/index.ts";
import { addRule, ticketIn } from "../support/records.ts";
import { registeredClient, submitConsent, visitor } from "../support/sign-in.ts";
import { HELD_TEXT, majorVersion, SECRET_KEY, SENT_TEXT, STORED, slackFacts } from "./fixture.ts";

/** A second workspace, half way through its setup. */
async function beginSetup(belay) {
  const app = belay.slack.addWorkspace({ name: "Globex" }).addApp({ socketMode: true });
  const { clientId, clientSecret, appToken } = app;
  await addWorkspace(belay.core, { slug: "globex", clientId, clientSecret, appToken });
  const browser = visitor();
  await browser.go(await reopenLink(belay.core, await findWorkspace(belay.core, "globex")));
  await browser.go(`${belay.url}/w/globex/setup/bot/install`, {});
}

async function live(belay) {
  const acme = await belay.addWorkspace({ slug: "acme", rotation: true });
  const { ana, ben, cy } = acme.people;
  const oauth = await registeredClient(acme.mcpUrl);
  const tokens = await oauth.connect(ben, { identities: ["me", "bot"], level: "send", approval: "risky" });
  const agent = await acme.client(tokens.access_token);
  const key = await acme.key();
  const post = (text: string) => agent.call("slack_post_message", { channel: "#eng", text, as: "me" });
  const cards = acme.team.dm(ben, acme.bot).messages;

  await addRule(belay.core, acme, { channels: "#general" });
  await key.call("slack_post_message", { channel: "#eng", text: SENT_TEXT });
  const allowed = post("Always allowed");
  await ben.press(await until(() => cards[0]), "Always allow");
  await allowed;
  // A private read holds the next write again.
  await agent.call("slack_read_messages", { channel: "#secret" });
  await belay.advance(10 * MINUTE);
  const held = ticketIn(await post(HELD_TEXT));
  const question = ticketIn(await agent.call("ask_on_slack", { question: "Red or blue?", options: ["Red", "Blue"] }));
  const threadTs = acme.channels.eng.messages[0].ts;
  await key.call("slack_wait", { channel: "#eng", threadTs });
  await key.call("slack_upload_file", { channel: "#eng", filename: "to-come.txt" });
  const button = (message, label: string) => {
    const { actionId, value } = message.buttons.find((each) => each.label === label);
    return { action_id: actionId, value };
  };

  const { header: cookie } = await acme.session(ana);
  await oauth.code(cy);
  await submitConsent(visitor(), oauth.authorizeUrl());
  await beginSetup(belay);
  await belay.settle();
  return {
    ...{ url: belay.url, madeAt: belay.now(), key: key.bearer, cookie, held, question },
    grant: { clientId: oauth.clientId, accessToken: tokens.access_token, refreshToken: tokens.refresh_token },
    buttons: { approve: button(cards[1], "Approve"), blue: button(cards[2], "Blue") },
    slack: slackFacts(belay.slack, acme),
  };
}

/** Plain statements, without the comments and the settings that are for psql alone. */
function dump(url: string): string {
  const all = execFileSync("pg_dump", ["--inserts", "--no-owner", "--no-privileges", url], { encoding: "utf8" });
  return all.replace(/^(--|\\|SET |SELECT pg_catalog\.set_config).*\n|^\n/gm, "");
}

const server = await startPostgres({ durable: false });
try {
  const belay = await startBelay({ databaseServer: server.url, secretKeys: [SECRET_KEY], callMs: 3000 });
  const { core } = belay;
  // Nothing sends the stream, so its outbox fills.
  await keepStreamOn(core);
  const facts = await live(belay);
  const embedded = await openEmbedded({ migrations: MIGRATIONS });
  const embeddedMajor = await majorVersion(embedded).finally(embedded.close);
  let backup = "";
  const rows = await exportBackup(core.db, async (text) => (backup += text));
  const [{ name }] = await core.query<{ name: string }>("select current_database() as name", []);

  const folder = join(STORED, version);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "backup.jsonl"), backup);
  await writeFile(join(folder, "database.sql"), dump(new URL(name, server.url).href));
  await writeFile(join(folder, "facts.json"), `${JSON.stringify({ ...facts, embeddedMajor }, null, 2)}\n`);
  console.log(`Wrote ${rows} rows to ${folder}.`);
  for (const table of allTables()) {
    if ((await core.db.$count(table.table)) > 0) continue;
    console.error(`It has no row of ${table.name}. Have tests/stored/make.ts do what makes one.`);
    process.exitCode = 1;
  }
  await belay.close();
} finally {
  await server.close();
}
