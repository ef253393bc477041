import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { castWorkspace } from "../../tests/support/index.ts";
import {
  oauthClient,
  register,
  registeredClient,
  submitConsent,
  throughSlack,
  visitor,
} from "../../tests/support/sign-in.ts";
import { expectIn } from "../harness/client.ts";
import { timed } from "../harness/load.ts";
import { ask } from "../harness/questions.ts";
import { median, progress, shown, table } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";
import { DATABASES, type DatabaseName, prepareSite, type Site } from "../harness/site.ts";
import { SLACK_URL } from "../harness/slack.ts";
import { openSmallOffice, type SmallOffice } from "../harness/small-office.ts";
import { addColumn, type Trial } from "../harness/trials.ts";

const isBearer = (answer: object) => expectIn(JSON.stringify(answer), '"token_type":"Bearer"');

async function httpTrials(office: SmallOffice): Promise<Record<string, Trial>> {
  const { slack, mcpUrl, people, channels, team, bot, clients } = office;
  const client = await registeredClient(mcpUrl);
  const granted = oauthClient({ mcpUrl, clientId: "test-client", redirectUri: "" });
  let { refreshToken } = office;

  async function signIn() {
    const browser = visitor();
    const toSlack = await submitConsent(browser, client.authorizeUrl());
    // The browser goes to the sandbox directly.
    const location = expectIn(toSlack.location ?? toSlack.text, SLACK_URL).replace(SLACK_URL, slack.url);
    const back = await throughSlack(browser, { ...toSlack, location }, people.cy);
    return new URL(expectIn(back.location ?? back.text, "code=")).searchParams.get("code");
  }
  const event = (type: string, cause: () => unknown) => () => async () => {
    cause();
    await slack.events.idle();
    const { type: delivered, status } = slack.events.log.at(-1);
    expectIn(`${delivered} ${status}`, `${type} 200`);
  };

  return {
    "Register a client": () => async () =>
      expectIn(JSON.stringify(await register(mcpUrl, { redirect_uris: [client.redirectUri] })), "client_id"),
    "Sign in: consent, Slack, and back": () => signIn,
    async "Token endpoint: redeem a code"() {
      const code = await signIn();
      return async () => isBearer(await client.redeem(code));
    },
    "Token endpoint: refresh": () => async () => {
      const answer = await granted.refresh(refreshToken);
      isBearer(answer);
      refreshToken = answer.refresh_token;
    },
    "Event: a message": event("message", () => people.ana.post(channels.eng, randomUUID())),
    "Event: a reply in a thread": event("message", () => people.ana.reply(channels.eng.messages[0], randomUUID())),
    "Event: a profile changes": event("user_change", () => people.ana.update({ displayName: randomUUID() })),
    "Event: a channel is renamed": event("channel_rename", () => channels.random.rename(`room-${randomUUID()}`)),
    async "A button answers a question"(n) {
      const args = { question: `Colour ${n}?`, options: ["Red", "Blue"] };
      const { question, result } = await ask(slack, clients[0], team.dm(people.ben, bot), args);
      return () =>
        Promise.all([people.ben.press(question, "Blue"), result.then((text) => expectIn(text, /answered.*Blue/s))]);
    },
  };
}

/** Each command in turn, as an operator would type it, and what it must print. */
async function timeCommands(run: Run, { slack, site, slug }: SmallOffice, database: DatabaseName) {
  const times = new Map<string, number>();
  async function command(line: string, wanted: string, o: { at?: Site; env?: Record<string, string> } = {}) {
    const ms = await timed(async () => {
      const { code, stdout, stderr } = await (o.at ?? site).command(line.split(" "), o.env).ended;
      expectIn(`${stdout}${stderr}`, wanted);
      if (code !== 0) throw new Error(`belay ${line} ended with ${code}: ${stdout}${stderr}`);
    });
    times.set(/^(workspace |key )?\S+/.exec(line)[0], ms);
  }
  const other = castWorkspace(slack, site.url);
  const backup = join(await run.folder(), "backup");
  await command("--help", "serve");
  await command(`workspace add ${other.slug}`, other.slug, { env: { SLACK_BOT_TOKEN: other.bot.token } });
  await command("workspace list", other.slug);
  await command("workspace invite", "/setup");
  await command(`workspace remove ${other.slug} --yes`, other.slug);
  await command(`key create ${slug} --name deploys --level send --channels #eng`, "bly_");
  await command(`key list ${slug}`, "deploys");
  await command(`key revoke ${slug} deploys`, "deploys");
  await command("doctor", slug);
  await command(`export ${backup}`, "Wrote");
  const at = await prepareSite(run, slack, database);
  await command(`import ${backup}`, "Restored", { at, env: { BELAY_SECRET_KEY: site.secretKey } });
  await command("rotate-key", "Re-encrypted", { at, env: { BELAY_SECRET_KEY: `${randomUUID()},${site.secretKey}` } });
  return times;
}

export async function endpoints(run: Run) {
  const [tries, rounds] = run.size([45, 3], [2, 1]);
  const rows = new Map<string, string[]>();
  const commands = new Map<string, string[]>();
  for (const database of DATABASES) {
    progress(database);
    const office = await openSmallOffice(run, database);
    await addColumn(rows, office, await httpTrials(office), tries);
    const taken = [];
    for (let round = 0; round < rounds; round++) taken.push(await timeCommands(run, office, database));
    for (const name of taken[0].keys()) {
      const ms = shown(median(taken.map((times) => times.get(name))));
      commands.set(name, [...(commands.get(name) ?? [`\`belay ${name}\``]), ms]);
    }
    await run.end();
  }
  table(
    "OAuth and events: median ms (and the gateway's CPU ms)",
    ["Request", ...DATABASES],
    [...rows.values()],
    `${tries} each, one at a time. An event comes by signed HTTP, and is timed until it is acknowledged.`,
  );
  table(
    "The commands: ms from start to exit",
    ["Command", ...DATABASES],
    [...commands.values()],
    `Medians of ${rounds}. A gateway is serving, but for import and rotate-key, which run on a new database of their own.`,
  );
}
