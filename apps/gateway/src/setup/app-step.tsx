import { manifestOf, setupUrl, slackSettingsLink, type Workspace } from "@belay/core";
import { Button, CopyLine, Expander, Notice } from "../pages/index.ts";
import { linkCookie } from "./access.ts";
import type { SetupStep, StepView, Visit } from "./steps.ts";

/** It holds no secret, and tells the agent to take none: the credentials go from Slack's page to ours. */
function agentPrompt(workspace: Workspace, createLink: string): string {
  return [
    "Use my browser to create a Slack app for Belay, our MCP gateway.",
    "1. Open the link below, pick our workspace, leave the manifest as it is, and press Create. Do not install it.",
    workspace.events === "socket"
      ? "2. Under Basic Information, App-Level Tokens, generate a token named belay with the scope connections:write."
      : "2. Ignore any warning that the request URL is not verified. That comes later.",
    "3. Leave Basic Information open and tell me. Do not repeat any secret or token: I will copy those myself.",
    "",
    createLink,
  ].join("\n");
}

function updateView({ core, workspace, path }: Visit): StepView {
  return {
    title: "Keep the Slack app in step",
    lead: "When Belay's address, its scopes or your choices change, paste this manifest into the app at Slack.",
    content: (
      <>
        <CopyLine label="Manifest" value={manifestOf(core, workspace).json} clipped />
        <div class="row">
          <Button href={path("credentials")} kind="primary">
            Continue
          </Button>
          <Button href={slackSettingsLink(core, workspace, "app-manifest")} newTab>
            Open the app at Slack
          </Button>
        </div>
      </>
    ),
  };
}

function createView({ c, core, workspace, path }: Visit): StepView {
  const { json, createLink } = manifestOf(core, workspace);
  const secret = linkCookie(c, core).value;
  return {
    title: "Create your Slack app",
    lead: "Each workspace has an app of its own, since Slack opens its MCP server only to internal apps.",
    content: (
      <>
        <ol>
          <li>Open Slack with the button. The app's settings are filled in for you.</li>
          <li>Pick your workspace, and press Create.</li>
          <li>Keep that tab open, and come back here.</li>
        </ol>
        <div class="row">
          <Button href={createLink} kind="primary" newTab>
            Create the app at Slack
          </Button>
          <Button href={path("credentials")}>I have made the app</Button>
        </div>
        <div class="stack">
          <Expander title="Have an agent do the clicking">
            <CopyLine label="Prompt" value={agentPrompt(workspace, createLink)} clipped />
          </Expander>
          <Expander title="Use an app that you already have">
            <CopyLine label="Paste this manifest into it" value={json} clipped />
          </Expander>
          <Expander title="Use only a bot token">
            <p class="small">
              That is enough for service keys, but nobody can sign in. <a href={path("bot")}>Paste a bot token</a>
            </p>
          </Expander>
        </div>
        {workspace.openSignup && secret && (
          <>
            <Notice tone="warn" title="Keep your setup link">
              It is the way back in from another browser. A setup with no credentials is removed after a day.
            </Notice>
            <CopyLine value={setupUrl(core, secret)} />
          </>
        )}
      </>
    ),
  };
}

export const appStep: SetupStep = {
  view: (visit) => (visit.workspace.clientId ? updateView(visit) : createView(visit)),
};
