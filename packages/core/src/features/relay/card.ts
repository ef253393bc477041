import type { Ticket } from "@belay/db";
import {
  actions,
  button,
  context,
  section,
  textRun,
  verbatim,
  withoutLinks,
} from "../../calls/conversations/blocks.ts";
import { RELAY_HEADING, RELAY_TITLES } from "../../calls/conversations/cards.ts";
import { contentOf, resultOf } from "../../calls/tickets/store.ts";
import type { Core } from "../../platform/core/core.ts";
import type { Answer, Permission, Prompt, Question } from "./prompt.ts";
import { answerOf } from "./tickets.ts";

export const ALLOW_BUTTON = "belay_relay_allow";
export const DENY_BUTTON = "belay_relay_deny";
export const OPTION_BUTTON = "belay_relay_option_";
export const AWAY_BUTTON = "belay_relay_away";

export const STOPPED = "The run has stopped waiting. It goes on only from the keyboard.";

export const PARTIAL = {
  masked: "Part of this is masked as a secret, so it can be allowed only at the keyboard.",
  cut: "This cannot be shown whole, so it can be allowed only at the keyboard.",
};

export const PARTIAL_QUESTION =
  "Part of this question is masked or cut, so an option can be chosen only at the keyboard. Your own answer is passed on.";

const NO_FOLDER = "Codex does not say which folder this acts in, and the model can choose any.";
const NETWORK_NOTE =
  "Codex writes that note when a command wants the network, but the model can write it too. Allow may run the command outside the sandbox.";

/** In Claude Code, a Yes at the keyboard is reported only once the tool has run. */
const FIRST_WINS = "If it was answered at the keyboard first, that answer stands.";

/** Slack folds a long block, which could hide the end of a command. */
function sizeOf(text: string): string {
  const lines = text.split("\n").length;
  if (lines > 1) return ` (${lines} lines)`;
  return text.length > 200 ? ` (${text.length} characters)` : text ? "" : " (empty)";
}

function permissionBlocks({ tool, folder, fields, networkNote, partial }: Prompt & Permission, id: string) {
  return {
    body: [
      folder === undefined
        ? verbatim(textRun("Tool", true), [textRun(tool || "(none)")])
        : verbatim(textRun("Tool and folder", true), [textRun(`${tool}\n${folder}`)]),
      ...fields.map(({ name, text }) =>
        verbatim(textRun(`${name}${sizeOf(text)}:`, true), text ? [textRun(text)] : []),
      ),
    ],
    open: [
      networkNote && context(NETWORK_NOTE),
      folder === undefined && context(NO_FOLDER),
      partial && context(PARTIAL[partial]),
      actions(!partial && button(ALLOW_BUTTON, "Allow", id, "primary"), button(DENY_BUTTON, "Deny", id, "danger")),
    ],
  };
}

function questionBlocks({ text, options, several, partial }: Prompt & Question, id: string) {
  const listed = options.map(
    ({ label, description }, index) => `${index + 1}. ${label}${description && `: ${description}`}`,
  );
  const typed = several ? 'with several numbers, such as "1, 3", or with your own answer' : "with your own answer";
  return {
    body: [text, ...listed].map(section),
    open: partial
      ? [context(PARTIAL_QUESTION)]
      : [
          actions(...options.map(({ label }, index) => button(OPTION_BUTTON + index, label, id))),
          context(`Press a button, or reply in this thread ${typed}.`),
        ],
  };
}

function blocksOf(prompt: Prompt, id: string) {
  if (prompt.type === "permission") return permissionBlocks(prompt, id);
  if (prompt.type === "question") return questionBlocks(prompt, id);
  const how = prompt.minutes
    ? `It has work in the background. Reply in this thread within ${prompt.minutes} minutes to continue.`
    : "Reply in this thread to continue.";
  return { body: [prompt.text.trim() && withoutLinks(prompt.text)], open: [context(how)] };
}

function answered(prompt: Prompt, answer: Answer): string {
  if ("allow" in answer) return answer.allow ? "You allowed it." : `You denied it. ${FIRST_WINS}`;
  if ("words" in answer || prompt.type !== "question") return "Your reply was passed on.";
  return `You chose: ${answer.options.map((index) => prompt.options[index]?.label).join(", ")}`;
}

async function outcomeOf(core: Core, ticket: Ticket, prompt: Prompt): Promise<string> {
  const answer = await answerOf(core, ticket);
  if (answer && ticket.state === "done") return answered(prompt, answer);
  const { choice } = await resultOf(core, ticket);
  const late = answer ? "Your answer came too late, and was not passed on. " : "";
  if (choice === "keyboard") return `${late}Answered at the keyboard.`;
  return late + (choice === "back" ? "Away is off, so this is left to the keyboard." : STOPPED);
}

/** A prompt as it stands in its run's thread: with buttons while its hook waits, and with its outcome afterwards. */
export async function cardOf(core: Core, ticket: Ticket) {
  const prompt = await contentOf<Prompt>(core, ticket);
  const { body, open } = blocksOf(prompt, ticket.id);
  const ending = ticket.endedAt === null ? open : [context(await outcomeOf(core, ticket, prompt))];
  const title = RELAY_TITLES[prompt.type];
  const blocks = [{ ...context(RELAY_HEADING + title), block_id: ticket.id }, ...body, ...ending];
  // The mention makes a phone ring for a message in a thread.
  return { text: `<@${ticket.people[0]}> ${title}`, blocks: blocks.filter(Boolean) };
}
