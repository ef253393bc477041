import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, word } from "../../calls/conversations/fields.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { compose, notesOf, outgoingText } from "../sending/compose.ts";
import { editByHand, markEditing, readIfAllowed } from "../sending/message-changes.ts";
import { ownMessage } from "../sending/own-message.ts";

export const editMessageTool = writeTool({
  name: "slack_edit_message",
  title: "Edit a message",
  description: "Replace the text of your own message, or of one you sent as the bot.",
  input: z.object({ channel: word, messageTs: word.optional(), text: z.string(), as }),
  identities: ["bot", "me"],
  scopes: ["chat:write"],

  destructive: true,
  async resolve(call, args) {
    const message = await ownMessage(call, args);
    return { ...message, ...(await compose(call.with({ identity: message.identity }), args.text)) };
  },
  author: ({ identity }) => identity,
  reach: ({ place, othersMessage }) => ({ conversations: [place.id], othersMessage }),
  outgoing: (plan) => ({ ...outgoingText(plan), replaces: true }),
  preview: ({ link }) => ({ about: `It replaces the text of ${link}` }),
  changes: ({ place, ts }) => `${place.id}/${ts}`,
  async recheck(call, plan, heldAt) {
    const message = await readIfAllowed(call, plan.place.id, plan.ts);
    const editedTs = typeof message === "string" ? undefined : await editByHand(call, plan.place.id, message);
    // Slack's own record of the last edit needs no clocks to agree, but only a message that was read has one.
    if (Number(editedTs ?? 0) <= Number(plan.editedTs ?? heldAt / 1000)) return plan;
    throw new Problem(
      "edited_since",
      `That message was edited in Slack while this waited, and the newer text would be lost. Read it again: ${plan.link}`,
    );
  },
  async run(call, plan, receipt) {
    const { place, ts, text, link } = plan;
    if (call.identity === "me") await markEditing(call, receipt, place.id, ts);
    const { message } = await call.slack.call("chat.update", {
      channel: place.id,
      ts,
      markdown_text: text,
    });
    const summary = `Edited ${ts} in ${place.name} (${link}).`;
    return { summary, conversation: place.id, editedTs: message?.edited?.ts, more: notesOf(plan) };
  },
  revise: async (call, plan, text) => ({ ...plan, ...(await compose(call, text)) }),
});
