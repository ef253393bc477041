import { type Core, pageUrl, type Workspace } from "@belay/core";
import { Button, CopyLine, Notice } from "../pages/index.ts";
import type { SetupStep, StepView } from "./steps.ts";

function BackUp({ workspace }: { workspace: Workspace }) {
  // Someone who signed up is not the operator, and has no key to keep.
  if (workspace.openSignup) return null;
  return (
    <Notice tone="warn" icon="key" title="Back up the key">
      Slack's tokens are encrypted with <code>BELAY_SECRET_KEY</code>, or if that is unset with the file{" "}
      <code>secret-key</code> in the data folder. If you run this gateway, keep a copy apart from the database: without
      it, no backup can be opened.
    </Notice>
  );
}

export function keysOnlyView(core: Core, workspace: Workspace): StepView {
  const { slug } = workspace;
  return {
    title: `${workspace.name} is ready for service keys`,
    lead: "It has a bot token alone, so nobody can sign in. Agents connect with a key as their bearer token.",
    content: (
      <>
        <CopyLine label="Make a key" value={`belay key create ${slug} --name ci --level send --channels '#general'`} />
        <CopyLine label="MCP URL" value={pageUrl(core, workspace, "/mcp")} />
        <CopyLine label="To add sign-in later, reopen setup" value={`belay workspace invite ${slug} --reopen`} />
        <BackUp workspace={workspace} />
      </>
    ),
  };
}

export const doneStep: SetupStep = {
  view: ({ core, workspace }) => ({
    title: `${workspace.name} is ready`,
    lead: "Paste this URL into Cursor, VS Code or any MCP client, and share it. Everyone signs in as themselves.",
    content: (
      <>
        <CopyLine label="MCP URL" value={pageUrl(core, workspace, "/mcp")} />
        {!workspace.botUserId && (
          <Notice>With no bot, agents act only as their members. You can add one later from Settings.</Notice>
        )}
        <BackUp workspace={workspace} />
        <div class="row">
          <Button href={`/w/${workspace.slug}`} kind="primary">
            Open the console
          </Button>
        </div>
      </>
    ),
  }),
};
