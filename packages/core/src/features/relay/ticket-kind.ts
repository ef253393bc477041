import type { TicketKind } from "../../calls/tickets/kind.ts";
import { humanMessages } from "../listening/human.ts";
import { answerByPress, isAnswerButton } from "./answer.ts";
import { switchAway } from "./away.ts";
import { AWAY_BUTTON, cardOf } from "./card.ts";
import { belongsToRelay, onReply } from "./replies.ts";
import { RELAY_TICKET } from "./tickets.ts";

/** A prompt whose hook is being held. Agents cannot list, read or cancel it. */
export const relayTicket = {
  name: RELAY_TICKET,
  cap: { most: 25, per: "memberId", refusal: { code: "too_many_prompts", text: "25 prompts are already waiting." } },
  async runDue(core, agent, { leaseUntil, expiresAt }) {
    const end = Math.min(leaseUntil ?? 0, expiresAt);
    return agent && core.now() < end ? end : undefined;
  },
  message: (core, _, ticket) => cardOf(core, ticket),
  async onPress(core, workspace, press) {
    if (press.actionId === AWAY_BUTTON) await switchAway(core, workspace, press, press.value === "on");
    else if (isAnswerButton(press.actionId)) await answerByPress(core, workspace, press);
  },
  ownsMessage: belongsToRelay,
  async onMessages(core, { bot, tickets: [ticket], messages }) {
    for (const message of await humanMessages(core, bot.workspace, messages))
      await onReply(core, bot, ticket?.conversation ?? "", message);
  },
} satisfies TicketKind;
