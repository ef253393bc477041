import { unescapeText } from "../text/mrkdwn.ts";

async function submit(url: string | URL, form: Record<string, string>): Promise<string> {
  const response = await fetch(url, { method: "POST", body: new URLSearchParams(form), redirect: "manual" });
  const page = await response.text();
  const location = response.headers.get("location");
  if (!location) throw new Error(unescapeText(/role="alert">([^<]*)/.exec(page)?.[1] ?? `HTTP ${response.status}`));
  return new URL(location, url).href;
}

/** Submits the consent page as `person`, and gives the URL that Slack redirects to. */
export function consent(
  authorizeUrl: string | URL,
  person: { id: string },
  { cancel = false, org = false } = {},
): Promise<string> {
  return submit(authorizeUrl, { person: person.id, decision: cancel ? "cancel" : "allow", org: org ? "1" : "" });
}

/** Follows a one-click manifest link, and reads the new app's credentials off its page. */
export async function createApp(link: string | URL, workspace: { id: string }) {
  const page = await (await fetch(await submit(link, { workspace: workspace.id }))).text();
  const read = (id: string) => new RegExp(`id="${id}">([^<]*)`).exec(page)?.[1] ?? "";
  return {
    appId: read("appId"),
    clientId: read("clientId"),
    clientSecret: read("clientSecret"),
    signingSecret: read("signingSecret"),
    appToken: read("appToken"),
  };
}
