import { consent, type Person } from "@belay/sandbox";
import { castFeed } from "../support/cast.ts";
import { castWorkspace, mcpClient } from "../support/index.ts";
import { registeredClient, throughSlack, visitor } from "../support/sign-in.ts";
import type { Cluster } from "./cluster.ts";

export type Team = Awaited<ReturnType<typeof addTeam>>;
export type Agent = Awaited<ReturnType<Team["connect"]>>;

let added = 0;

async function addFeed(cluster: Cluster, { slug, team }: ReturnType<typeof castWorkspace>, feed: true | "socket") {
  const { feedApp } = castFeed(team, { belayUrl: cluster.url, slug, feed, rotation: true });
  const { clientId, clientSecret, signingSecret, appToken, socketMode } = feedApp;
  await cluster.belay(`workspace feed ${slug} --events ${socketMode ? "socket" : "http"}`, {
    SLACK_FEED_CLIENT_ID: clientId,
    SLACK_FEED_CLIENT_SECRET: clientSecret,
    ...(socketMode ? { SLACK_FEED_APP_TOKEN: appToken } : { SLACK_FEED_SIGNING_SECRET: signingSecret }),
  });
  await (socketMode ? feedApp.connected(cluster.replicas.length) : feedApp.verifyEvents());
  return feedApp;
}

/** A workspace with rotating tokens, set up as its operator and its admin would: by the command, then the pages. */
export async function addTeam(cluster: Cluster, feed?: true | "socket") {
  const slug = `team${++added}`;
  const cast = castWorkspace(cluster.slack, cluster.url, { slug, rotation: true });
  const { app, people } = cast;
  const { setup } = await cluster.belay(`workspace add ${slug} --rotation${app.pkce ? " --pkce" : ""}`, {
    SLACK_CLIENT_ID: app.clientId,
    SLACK_CLIENT_SECRET: app.clientSecret,
    SLACK_SIGNING_SECRET: app.signingSecret,
  });
  const browser = visitor();
  const steps = `${cluster.url}/w/${slug}/setup`;
  await browser.go(setup);
  await browser.go(await consent((await browser.go(`${steps}/bot/install`, {})).location, people.ana));
  await throughSlack(browser, await browser.go(`${steps}/signin`, {}), people.ana);
  await app.verifyEvents();
  const feedApp = feed && (await addFeed(cluster, cast, feed));
  const mcpUrl = `${cluster.url}/w/${slug}/mcp`;
  const oauth = await registeredClient(mcpUrl);

  /** The whole sign-in, and then a client. A call that gets no answer throws. */
  async function connect(person: Person, { level = "send", approval = "never", legacy = false, feed = false } = {}) {
    const tokens = await oauth.connect(person, {
      identities: ["me", "bot"],
      level,
      approval,
      ...(!feed && { feed: [] }),
    });
    if (!tokens.access_token) throw new Error(`No token: ${tokens.error_description}`);
    const at = (address: string) => mcpClient(`${address}/w/${slug}/mcp`, async () => tokens.access_token, { legacy });
    return { person, tokens, at, ...(await at(cluster.url)) };
  }

  return { ...cast, feedApp, mcpUrl, oauth, connect };
}
