import type { Rule } from "@belay/db";
import type { Conversation } from "../../tenancy/directory/types.ts";
import { matchesPattern } from "./patterns.ts";
import type { Case, Reason } from "./types.ts";

/** The rules that speak of this caller, identity and kind of access. */
export function rulesFor({ agent, rules, effect, facts }: Case): Rule[] {
  return rules.filter((rule) => {
    if (rule.access !== "both" && rule.access !== effect.access) return false;
    if (rule.identity && rule.identity !== effect.identity) return false;
    switch (rule.who) {
      case "member":
        return rule.whoValue === agent.member?.slackUserId;
      case "group":
        return facts.groups.has(rule.whoValue ?? "");
      case "key":
        return rule.whoValue === agent.connection.id;
      default:
        return true;
    }
  });
}

function covers(rule: Rule, conversation: Conversation): boolean {
  switch (rule.where) {
    case "channel":
      return rule.whereValue === conversation.id;
    case "kind":
      return rule.whereValue === "shared" ? conversation.shared : rule.whereValue === conversation.kind;
    case "pattern":
      return (
        (conversation.kind === "public" || conversation.kind === "private") &&
        matchesPattern(rule.whereValue, conversation.name ?? "")
      );
  }
}

/** What the rules say of one conversation. Deny wins, and any allow rule denies whatever no allow rule names. */
export function answerOf(rules: Rule[], conversation: Conversation, doing: string): Reason | undefined {
  const denial = rules.find((rule) => rule.verdict === "deny" && covers(rule, conversation));
  if (denial) return { code: "rule", rule: denial.id, text: `A rule of this workspace denies ${doing} there.` };
  const allowing = rules.filter((rule) => rule.verdict === "allow");
  if (allowing.length === 0) return undefined;
  const allowed = allowing.find((rule) => covers(rule, conversation));
  if (allowed) return { code: "allowed", rule: allowed.id, text: `A rule allows ${doing} there.` };
  return { code: "not_allowed", text: `This workspace's rules allow ${doing} only in certain other conversations.` };
}
