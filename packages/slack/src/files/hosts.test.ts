import { Agent } from "undici";
import { expect, it, onTestFinished } from "vitest";
import { sandboxed } from "../../test/sandboxed.ts";
import { context, listen } from "../../test/scripted.ts";
import { createBudget } from "../budget/budget.ts";
import { createFiles } from "./files.ts";

const LIMIT = { maxBytes: 1000 };

/** Downloads as for the Slack at `slackUrl`, while every request really goes to the local `server`. */
function filesVia(slackUrl, server) {
  const asked = [];
  const agent = new Agent();
  onTestFinished(() => agent.destroy());
  const dispatcher = agent.compose((dispatch) => (request, handler) => {
    asked.push(request.origin);
    const headers = { ...request.headers, host: new URL(request.origin).host };
    return dispatch({ ...request, origin: server, headers }, handler);
  });
  return { asked, files: createFiles(slackUrl, dispatcher, createBudget(Date.now, new AbortController().signal)) };
}

it.each(["slack.com", "slack-gov.com"])("follows a download to the second file host of %s", async (domain) => {
  const { sandbox, team, app, ada } = await sandboxed({ switches: { downloadRedirects: "always" } });
  const file = ada.shareFile(team.general, { name: "a.txt", content: "on Grid" });
  const { asked, files } = filesVia(`https://${domain}`, sandbox.url);
  const link = file.toJSON().url_private.replace(sandbox.url, `https://files.${domain}`);
  expect(`${await files.download(context({ token: ada.userToken(app) }), link, LIMIT)}`).toBe("on Grid");
  expect(asked).toEqual([`https://files.${domain}`, `https://files-origin.${domain}`]);
});

it.each([
  "http://files-origin.slack.com/a",
  "https://files-origin.slack.com:8443/a",
  "https://files-origin.slack.com.other.example/a",
  "https://files-origin.slack.com@other.example/a",
  "https://files-origin.slack-gov.com/a",
  "https://acme.slack.com/a",
])("sends no token on to %s", async (location) => {
  const server = await listen((_, res) => res.writeHead(302, { location }).end());
  const { asked, files } = filesVia("https://slack.com", server.url);
  const download = files.download(context(), "https://files.slack.com/a", LIMIT);
  await expect(download).rejects.toMatchObject({ code: "file_host_refused" });
  expect(asked).toEqual(["https://files.slack.com"]);
});
