import { eventsArrive, sendTestMessage, slackSettingsLink } from "@belay/core";
import { Button, Form, Live, Notice, redirect } from "../pages/index.ts";
import type { SetupStep, StepView, Visit } from "./steps.ts";

const TITLE = "Check that events arrive";

function cannotTest({ path }: Visit, why: string, step: "bot" | "credentials", fix: string): StepView {
  return {
    title: TITLE,
    lead: why,
    content: (
      <div class="row">
        <Button href={path(step)} kind="primary">
          {fix}
        </Button>
        <Button href={path("feed")} kind="quiet">
          Skip the test
        </Button>
      </div>
    ),
  };
}

function Untested({ c, core, workspace, path }: Visit) {
  const sent = c.req.query("sent") !== undefined;
  const pressed = workspace.eventsProvedAt !== null;
  const subscriptions = (
    <a href={slackSettingsLink(core, workspace, "event-subscriptions")} target="_blank" rel="noopener">
      the app's Event Subscriptions
    </a>
  );
  const skip = (
    <Button href={path("feed")} kind="quiet">
      Skip the test
    </Button>
  );
  return (
    <Form
      action={path()}
      submit={sent ? "Send it again" : "Send me a test DM"}
      kind={sent ? "plain" : "primary"}
      actions={skip}
    >
      {pressed && (
        <Notice tone="warn" title="Button presses arrive, but no message has">
          So a typed answer would not reach an agent. Open {subscriptions},{" "}
          {workspace.events === "http" ? "press Retry beside the URL" : "switch them on"}, and save. Then write anything
          to the bot, and this page will notice.
        </Notice>
      )}
      {!pressed && workspace.events === "http" && (
        <Notice title="First, verify the request URL at Slack">
          Open {subscriptions}, press Retry beside the URL, and save. Until then Slack sends button presses but no
          messages.
        </Notice>
      )}
      {!pressed && sent && (
        <Notice icon="waiting" title="Waiting for your press">
          Belay has sent you a DM in Slack. Press its button, and this page will notice. If Slack shows a warning there
          instead, check the <a href={path("credentials")}>credentials</a> and{" "}
          <a href={path("workspace")}>the address</a>.
        </Notice>
      )}
    </Form>
  );
}

export const testStep: SetupStep = {
  view(visit) {
    const { c, workspace, path } = visit;
    if (!workspace.botUserId)
      return cannotTest(visit, "Events come through the bot, and this workspace has none.", "bot", "Add the bot");
    const [secret, label] =
      workspace.events === "http"
        ? [workspace.signingSecret, "Signing Secret"]
        : [workspace.appToken, "App-Level Token"];
    if (!secret) return cannotTest(visit, `Events need the app's ${label}.`, "credentials", `Give the ${label}`);
    const waiting =
      !eventsArrive(workspace) && (workspace.eventsProvedAt !== null || c.req.query("sent") !== undefined);
    return {
      title: TITLE,
      lead: "Answers to agents' questions, and approvals, reach Belay as Slack's events.",
      content: (
        <Live id="test" src={waiting ? `${path()}?sent` : undefined}>
          {eventsArrive(workspace) ? (
            <>
              <Notice tone="good" title="Events arrive">
                An event and a press of the test button have both reached Belay.
              </Notice>
              <div class="row">
                <Button href={path("feed")} kind="primary">
                  Continue
                </Button>
              </div>
            </>
          ) : (
            <Untested {...visit} />
          )}
        </Live>
      ),
    };
  },

  async submit({ c, core, actor, path }) {
    await sendTestMessage(core, actor);
    return redirect(c, `${path()}?sent`);
  },
};
