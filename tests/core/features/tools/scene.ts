import { createGrant, MINUTE } from "@belay/core";
import type { Belay } from "../../../support/index.ts";

/** A Tuesday, at 09:30 in Berlin. */
export const NOW = Date.parse("2027-01-12T08:30:00Z");

const LOG = `08:02:09 INFO  deploy 2.4.0 started
08:02:10 INFO  pulled image shop:2.4.0
08:02:11 INFO  connected to orders-db
08:02:11 INFO  applied 0041_add_currency
08:02:12 INFO  applying 0042_index_orders
08:02:42 FATAL lock timeout on table orders
08:02:42 INFO  rolled back 0042_index_orders
08:02:43 INFO  deploy 2.4.0 stopped
`;

export type Scene = Awaited<ReturnType<typeof setScene>>;

/** The morning of a release, with Ben's Claude Code connected in the default approval mode. */
export async function setScene(belay: Belay) {
  const acme = await belay.addWorkspace({ slug: "acme" });
  const { team, bot } = acme;
  const { ana, ben, cy } = acme.people;
  const { eng, secret } = acme.channels;
  ana.update({ realName: "Ana Ruiz", title: "Engineering manager", tz: "Europe/Madrid" });
  ben.update({ realName: "Ben Okafor", title: "Engineer", tz: "Europe/Berlin" });
  const status = { text: "On call", emoji: ":pager:", expiration: 0 };
  cy.update({ realName: "Cy Tanaka", title: "Site reliability engineer", tz: "Asia/Tokyo", status });
  const deploybot = team.addPerson({ name: "deploybot", bot: true });
  secret.rename("leads");
  const channel = (name: string, topic: string) => team.addChannel({ name, topic, members: [ana, ben, cy, bot] });
  const deploys = channel("deploys", "Builds and rollouts");
  channel("releases", "What has shipped");
  channel("support", "Customers' questions");
  team.addGroup({ handle: "oncall", members: [cy] });

  const ago = (minutes: number, text: string) => ({ text, at: NOW - minutes * MINUTE });
  const plan = ben.post(
    eng,
    ago(75, "Release 2.4 goes out today.\nThe plan is in <https://wiki.example/2.4|the wiki>."),
  );
  ana.react(plan, "rocket");
  cy.reply(plan, ago(25, "The migration timed out on staging."));
  const at = NOW - 24 * MINUTE;
  const log = cy.shareFile(eng, { name: "deploy.log", content: LOG, comment: "Here is the log.", thread: plan, at });
  const review = ana.post(eng, ago(18, `<@${ben.id}> can you review the rollback plan before noon?`));
  ana.post(team.dm(ana, ben), ago(10, "Between us, Globex will not renew unless we ship the export by March."));
  deploybot.post(deploys, ago(1, "Build 42 passed, and is on staging."));
  await belay.settle();

  const { accessToken } = await createGrant(belay.core, await acme.member(ben), {
    ...{ clientId: "claude-code", clientName: "Claude Code", redirectUri: "http://127.0.0.1/callback" },
    ...{ identities: ["me", "bot"], level: "everything", approval: "risky" },
  });
  return { acme, agent: await acme.client(accessToken), plan, review, log };
}
