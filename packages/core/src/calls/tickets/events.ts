import type { Workspace } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { CARD_BUTTONS } from "../approvals/card.ts";
import { decideWrite } from "../approvals/decide-write.ts";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { chooseNoQuestion, chooseOption, chooseQuestion } from "../../features/questions/answer.ts";
import { hearEvent } from "../../features/listening/sweep.ts";
import { NEITHER_BUTTON, OPTION_BUTTON, WHICH_BUTTON } from "../../features/questions/message.ts";
import { actAs } from "../../tenancy/tokens/slack-client.ts";

export interface Press {
  user: string;
  actionId: string;
  value: string;
  conversation?: string;
  ts?: string;
}

export async function onMessage(core: Core, workspace: Workspace, event: SlackMessage & { channel?: string }) {
  if (event.channel) await hearEvent(core, workspace, event.channel, event);
}

export async function onButton(core: Core, workspace: Workspace, press: Press): Promise<void> {
  const { user, actionId } = press;
  const [ticketId = "", argument = ""] = press.value.split(" ");
  const choice = CARD_BUTTONS.get(actionId);
  try {
    if (choice) await decideWrite(core, workspace, user, ticketId, { choice });
    else if (actionId.startsWith(OPTION_BUTTON)) await chooseOption(core, workspace, user, ticketId, Number(argument));
    else if (actionId.startsWith(WHICH_BUTTON)) await chooseQuestion(core, workspace, press, ticketId, argument);
    else if (actionId === NEITHER_BUTTON) chooseNoQuestion(core, workspace, press, press.value);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (!press.conversation) return;
    // Slack wants its acknowledgement within three seconds, and this is only a courtesy.
    actAs(core, workspace, "bot")
      .call("chat.postEphemeral", { channel: press.conversation, user, text: error.message })
      .catch(() => {});
  }
}
