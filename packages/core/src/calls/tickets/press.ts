import type { Workspace } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import type { Press, Submission } from "./kind.ts";
import { ticketKinds } from "./kind.ts";

/** Gives a press of a button to the kinds of ticket, one of which may own that button. */
export async function onButton(core: Core, workspace: Workspace, press: Press): Promise<void> {
  try {
    for (const kind of ticketKinds.of(core)) await kind.onPress?.(core, workspace, press);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!press.conversation) return;
    // Slack wants its acknowledgement within three seconds, and this is best effort.
    slackClientFor(core, workspace, "bot")
      .call("chat.postEphemeral", { channel: press.conversation, user: press.user, text: error.message })
      .catch(() => {});
  }
}

/** Gives a submitted modal to the kinds of ticket. It gives Slack's acknowledgement a body if there is a problem to show. */
export async function onSubmission(
  core: Core,
  workspace: Workspace,
  submission: Submission,
): Promise<object | undefined> {
  try {
    for (const kind of ticketKinds.of(core)) await kind.onSubmit?.(core, workspace, submission);
    return undefined;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const inputs = Object.keys(submission.values);
    const input = inputs.find((name) => name === error.field) ?? inputs[0] ?? "";
    return { response_action: "errors", errors: { [input]: error.message } };
  }
}
