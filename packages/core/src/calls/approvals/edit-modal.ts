import type { Ticket, Workspace } from "@belay/db";
import { type Core, pageUrl } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { context, cut, plain } from "../conversations/blocks.ts";
import type { Press, Submission } from "../tickets/kind.ts";
import { fitsCard } from "./card.ts";
import { decidableWrite, decideWrite, NOTE_LIMIT } from "./decide-write.ts";
import { type Held, type HeldMessage, heldOf, messageTitle } from "./held.ts";
import { LEAVE_OUT, messageFields } from "./revise.ts";

export const EDIT_MODAL = "belay_edit";

/** The most that one of Slack's text inputs holds. */
const INPUT_LIMIT = 3000;
/** A press's trigger lasts three seconds, and so does Slack's wait for the acknowledgement. */
const OPEN_MS = 2.5 * SECOND;

const input = (name: string, label: string, element: object, more?: object) => ({
  type: "input",
  block_id: name,
  label: plain(label),
  element: { action_id: name, ...element },
  ...more,
});

const textInput = (limit: number, initial?: string) => ({
  type: "plain_text_input",
  multiline: true,
  max_length: limit,
  initial_value: initial,
});

function radio(...choices: [label: string, value: string][]) {
  const options = choices.map(([label, value]) => ({ text: plain(label), value }));
  return { type: "radio_buttons", options, initial_option: options[0] };
}

const TOO_LONG = "This is too long to edit in Slack. To change its text, press Open in Belay on the card.";

function messageInputs(message: HeldMessage) {
  const { number, text = "", concern } = message;
  const fields = messageFields(message);
  const title = cut(messageTitle(message), 500);
  const hint = concern?.text && plain(`In reply to ${concern.text}`, 150);
  return [
    text.length > INPUT_LIMIT
      ? context(`${title}. ${TOO_LONG}`)
      : input(fields.text, title, textInput(INPUT_LIMIT, text), { optional: true, hint }),
    input(fields.leaveOut, `Message ${number}`, radio(["Send", "send"], ["Leave out", LEAVE_OUT])),
    { type: "divider" },
  ];
}

function textInputs({ text, messages }: Held) {
  const hint = "Markdown. The agent is told if you change it.";
  if (!messages) return [input("text", "Text", textInput(INPUT_LIMIT, text), { optional: true, hint: plain(hint) })];
  return [
    context("Markdown. The agent is told what you change or leave out."),
    ...messages.filter(({ leftOut }) => !leftOut).flatMap(messageInputs),
  ];
}

function modalOf(ticket: Ticket, held: Held) {
  const hasText = held.editable || held.messages !== undefined;
  const editable = hasText && fitsCard(held) && (held.text ?? "").length <= INPUT_LIMIT;
  const approve = held.messages ? "Approve as above" : "Approve with this text";
  const note = input("note", "Note for the agent", textInput(NOTE_LIMIT), { optional: true });
  const why = hasText ? TOO_LONG : "This has no text to edit.";
  return {
    type: "modal" as const,
    callback_id: EDIT_MODAL,
    private_metadata: ticket.id,
    title: { type: "plain_text" as const, text: "Belay approval" },
    submit: { type: "plain_text" as const, text: editable ? "Submit" : "Reject" },
    blocks: editable
      ? [
          ...textInputs(held),
          input("choice", "Decision", radio([approve, "approve"], ["Reject with a note", "reject"])),
          note,
        ]
      : [context(`${why} You can reject it here, with a note.`), note],
  };
}

/** Opens the modal in which the approver changes the text, or rejects with a note. */
export async function openEditModal(core: Core, workspace: Workspace, press: Press): Promise<void> {
  const ticket = await decidableWrite(core, workspace, press.user, press.value);
  const view = modalOf(ticket, await heldOf(core, ticket));
  const bot = slackClientFor(core, workspace, "bot", { deadline: performance.now() + OPEN_MS });
  await bot.call("views.open", { trigger_id: press.triggerId ?? "", view }).catch(() => {
    const page = pageUrl(core, workspace, `/inbox/${ticket.id}`);
    throw new Problem("no_modal", `Slack did not open the form. Press Edit again, or use ${page}`);
  });
}

export function submitEditModal(core: Core, workspace: Workspace, { user, metadata, values }: Submission) {
  const { choice, note } = values;
  // Slack gives no value for an input that was emptied.
  const typed = (field: string) => (Object.hasOwn(values, field) ? (values[field] ?? "") : undefined);
  const verdict =
    choice === "approve"
      ? { choice: "approve" as const, text: typed("text"), typed, note }
      : { choice: "reject" as const, note };
  return decideWrite(core, workspace, user, metadata, verdict);
}
