import { crowdsIn } from "@belay/markdown";
import type { AgentConnection } from "../../platform/core/core.ts";
import type { Conversation } from "../../tenancy/directory/types.ts";
import { looksSecret } from "../secrets/secrets.ts";
import { approvalOf } from "./standing.ts";
import type { Allowance, Case, Reach, Reason } from "./types.ts";

/** The member's notes to self, or their DM with the bot: nobody else reads either. */
function isOwnDm({ member, workspace }: AgentConnection, conversation: Conversation): boolean {
  if (!member || conversation.kind !== "dm" || !conversation.user) return false;
  return conversation.user === member.slackUserId || conversation.user === workspace.botUserId;
}

function risksOf({ agent, effect, facts }: Case, reached: Conversation[]): Reason[] {
  if (effect.act === "reaction" || effect.act === "undo") return [];
  const risks: Reason[] = [];
  const { text = "", shown = [], secret } = effect.outgoing ?? {};
  if (effect.identity === "me") risks.push({ code: "as_me", text: "It would be done in your name." });
  if (effect.act === "delete") risks.push({ code: "delete", text: "It deletes a message, which cannot be undone." });
  if (shown.some((part) => crowdsIn(part).length > 0)) {
    risks.push({ code: "crowd", text: "It notifies a whole channel or group." });
  }
  if (secret || [text, ...shown].some(looksSecret)) {
    risks.push({ code: "secret", text: "Its text looks like it holds a secret." });
  }
  const others = reached.filter((conversation) => !isOwnDm(agent, conversation));
  const staysHome = reached.length > 0 && others.length === 0 && !effect.reach;
  const sources = facts.privateReads.filter(
    (source) => effect.reach !== undefined || others.length === 0 || others.some(({ id }) => id !== source),
  );
  if (!staysHome && sources.length > 0) {
    risks.push({ code: "leak", sources, text: "This agent read a private conversation in the last hour." });
  }
  return risks;
}

/** The allowance that would waive a reason for holding this write, if any can. */
export function allowanceFor(agent: AgentConnection, reason: Reason, effect: Reach): Allowance | undefined {
  if (reason.code === "secret") return undefined;
  // A member cannot waive what an admin demands.
  if (agent.workspace.settings.loosestApproval === "always" && reason.code === "always") return undefined;
  if (reason.code !== "leak") return { reason: reason.code, destination: "" };
  const known = effect.conversations.length > 0 && !effect.reach;
  return known ? { reason: reason.code, destination: effect.conversations.join() } : undefined;
}

/** Every reason why a write that is otherwise allowed must wait for a person. */
export function holdsOf(policyCase: Case, reached: Conversation[]): Reason[] {
  const { agent, effect, facts } = policyCase;
  const mode = approvalOf(agent);
  // To approve a question put to oneself would be to read it twice.
  if (mode === "never" || effect.act === "own question") return [];
  const reasons = risksOf(policyCase, reached);
  if (mode === "always") reasons.unshift({ code: "always", text: "This connection asks before every write." });
  return reasons.filter((reason) => {
    const waiver = allowanceFor(agent, reason, effect);
    return !facts.allowances.some((held) => held.reason === waiver?.reason && held.destination === waiver.destination);
  });
}
