import type { Ticket, Workspace } from "@belay/db";
import { type Core, pageUrl } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { context, plain } from "../conversations/blocks.ts";
import type { Press, Submission } from "../tickets/kind.ts";
import { fitsCard } from "./card.ts";
import { decidableWrite, decideWrite, NOTE_LIMIT } from "./decide-write.ts";
import { type Held, heldOf } from "./held.ts";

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

function modalOf(ticket: Ticket, held: Held) {
  const editable = held.editable && fitsCard(held) && (held.text ?? "").length <= INPUT_LIMIT;
  const options = [
    { text: plain("Approve with this text"), value: "approve" },
    { text: plain("Reject with a note"), value: "reject" },
  ];
  const note = input("note", "Note for the agent", textInput(NOTE_LIMIT), { optional: true });
  const why = held.editable
    ? "This is too long to edit in Slack. To change its text, press Open in Belay on the card."
    : "This has no text to edit.";
  return {
    type: "modal" as const,
    callback_id: EDIT_MODAL,
    private_metadata: ticket.id,
    title: { type: "plain_text" as const, text: "Belay approval" },
    submit: { type: "plain_text" as const, text: editable ? "Submit" : "Reject" },
    blocks: editable
      ? [
          input("text", "Text", textInput(INPUT_LIMIT, held.text), {
            optional: true,
            hint: plain("Markdown. The agent is told if you change it."),
          }),
          input("choice", "Decision", { type: "radio_buttons", options, initial_option: options[0] }),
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
  const { choice, text = "", note } = values;
  const verdict =
    choice === "approve" ? { choice: "approve" as const, text, note } : { choice: "reject" as const, note };
  return decideWrite(core, workspace, user, metadata, verdict);
}
