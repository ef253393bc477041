import {
  addRules,
  addWorkspace,
  callTool,
  createGrant,
  createKey,
  DAY,
  findWorkspace,
  HOUR,
  joinRelay,
  offerRelay,
  startSession,
  toolNamed,
  updateWorkspace,
  userScopes,
} from "@belay/core";
import { ledger } from "@belay/db";
import { livedInWorkspace } from "@belay/sandbox";
import { manifest } from "@belay/slack";
import { admitMember } from "../../../packages/core/src/app/sign-in/admit.ts";

const CLIENTS = { maya: "Cursor", theo: "Claude Code", ravi: "Visual Studio Code", june: "Claude", ines: "Cursor" };

/** The demo's workspace with agents at work: real calls just now, and a made-up month of them before. */
export async function livedInConsole(belay, slug = "larkspur") {
  const { core, slack } = belay;
  const app = slack.addApp({
    manifest: manifest({ slug, events: "http", rotation: false, pkce: false, belayUrl: core.url }),
  });
  const { bot, people, channels } = livedInWorkspace(slack, { app });
  const { id } = await addWorkspace(core, {
    clientId: app.clientId,
    clientSecret: app.clientSecret,
    signingSecret: app.signingSecret,
    slug,
    botToken: bot.token,
  });
  await app.verifyEvents();
  const workspace = await updateWorkspace(core, id, { appId: app.id, eventsProvedAt: core.now() });
  await belay.settle();

  const agents = {};
  for (const [name, clientName] of Object.entries(CLIENTS)) {
    const scopes = userScopes("send");
    const token = { accessToken: people[name].userToken(app, scopes), scopes };
    const actor = await admitMember(core, workspace, { token, level: "send", mayLower: false, makeAdmin: false });
    const terms = { clientId: name, clientName, redirectUri: "http://localhost:8787/callback" };
    const { connection } = await createGrant(core, actor, {
      ...terms,
      identities: ["me", "bot"],
      level: "send",
      approval: "risky",
    });
    agents[name] = { ...actor, connection };
  }
  const { maya, theo, ravi } = agents;
  const key = await createKey(core, maya, {
    name: "ci",
    level: "send",
    channels: "#deploys, #alerts-*",
    expires: "90d",
  });
  agents.ci = { workspace, connection: key.connection };
  await addRules(core, maya, { verdict: "deny", access: "read", kinds: ["dm", "group-dm"] });
  await addRules(core, maya, {
    verdict: "deny",
    access: "write",
    channels: "#general",
    who: "group",
    whoName: "@oncall",
  });

  const call = (agent, tool, args) => callTool(core, agent, toolNamed(tool), args, { detach: true });
  await call(theo, "slack_read_messages", { channel: "#engineering" });
  await call(agents.ci, "slack_post_message", { channel: "#deploys", text: "Deployed 2.4.0" });
  await call(ravi, "slack_post_message", { channel: "#general", text: "All clear", as: "bot" });
  await call(maya, "slack_post_message", { channel: "#engineering", text: "The checklist is signed off.", as: "bot" });
  await call(maya, "slack_catch_up", {});
  await call(maya, "slack_read_messages", { channel: "#leadership" });
  const held = await call(maya, "slack_post_message", {
    channel: "#general",
    text: "Good news: we are hiring **two more engineers** from March.",
    as: "me",
  });
  await call(theo, "ask_on_slack", {
    to: "@maya",
    question: "Ship 2.4 today, or wait for the CSV fix?",
    options: ["Ship today", "Wait"],
  });

  const callers = Object.values(agents);
  const places = [
    channels.engineering,
    channels.deploys,
    channels.support,
    channels.general,
    channels.design,
    channels.leadership,
  ];
  const skewed = (list, n: number) => list[Math.floor(((n * 0.618) % 1) ** 1.8 * list.length)];
  const rows = [];
  for (let at = core.now() - 30 * DAY, n = 0; at < core.now() - HOUR / 12; n++) {
    const { member, connection } = skewed(callers, n);
    const place = skewed(places, n * 1.37);
    const [decision, outcome] = n % 23 === 0 ? ["refuse", "refused"] : n % 13 === 0 ? ["hold", "ok"] : ["allow", "ok"];
    rows.push({
      ...{
        id: `led_${slug}${n}`,
        workspaceId: id,
        at,
        memberId: member?.id,
        connectionId: connection.id,
        decision,
        outcome,
      },
      ...{ client: connection.name, identity: "bot", conversations: [place.id], durationMs: 40 + (n % 90) },
      ...(decision === "hold"
        ? { kind: "write", tool: "slack_post_message" }
        : { kind: "read", tool: "slack_read_messages" }),
      conversationKinds: [place === channels.leadership ? "private" : "public"],
      reasons: { refuse: ["not_allowed"], hold: ["crowd"], allow: [] }[decision],
      slackCalls: 1 + (connection.name.length % 3),
    });
    const hoursAgo = (core.now() - at) / HOUR;
    const busyness = 1.25 + Math.cos(((hoursAgo - 5) / 12) * Math.PI) + 0.2 * Math.sin(hoursAgo * 2.1);
    at += Math.round(HOUR / (hoursAgo < 24 ? 25 : 1) / (busyness + 0.1));
  }
  await core.db.insert(ledger).values(rows);
  await offerRelay(core, maya, true);
  await joinRelay(core, { ...maya, workspace: await findWorkspace(core, slug) }, true);
  const cookie = { name: `belay_session_${slug}`, value: await startSession(core, maya.member), url: belay.url };
  return { home: `${belay.url}/w/${slug}`, cookie, ticket: held.ticket, member: theo.member.id };
}
