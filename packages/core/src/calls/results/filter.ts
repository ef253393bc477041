import type { Conversation } from "../../directory/facts/types.ts";
import { rulesFor } from "../../policy/decide/apply-rules.ts";
import { decide } from "../../policy/decide/decide.ts";
import type { Case } from "../../policy/decide/types.ts";
import type { Call } from "../contract/call.ts";
import type { Item } from "../contract/tool.ts";

const readCase = (call: Call, conversations: string[]) => call.caseOf({ access: "read", level: "read", conversations });

function allows(policyCase: Case, id: string, reach?: "embedded"): boolean {
  return decide({ ...policyCase, effect: { ...policyCase.effect, conversations: [id], reach } }).verdict === "allow";
}

/** The case of reading nothing in particular, if any rule applies to this caller's reading. */
export async function ruledCase(call: Call): Promise<Case | undefined> {
  if ((await call.rules()).length === 0) return undefined;
  const policyCase = await readCase(call, []);
  return rulesFor(policyCase).length > 0 ? policyCase : undefined;
}

export const readRuleApplies = async (call: Call): Promise<boolean> => (await ruledCase(call)) !== undefined;

/** Whether a conversation that the directory listed for this caller may be named to them. */
export async function listable(call: Call): Promise<(conversation: Conversation) => boolean> {
  const policyCase = await readCase(call, []);
  return (conversation) => {
    const { id } = conversation;
    // The directory lists a private conversation only to those who are in it.
    const facts = { ...policyCase.facts, conversations: new Map([[id, conversation]]), memberIn: new Set([id]) };
    return allows({ ...policyCase, facts }, id);
  };
}

/** Puts each item through `decide`. Gives those that pass, and the conversations beyond `cleared` that they are from. */
export async function filterItems(
  call: Call,
  items: Item[],
  cleared: Conversation[],
): Promise<{ items: Item[]; read: Conversation[] }> {
  const open = new Set(cleared.map(({ id }) => id));
  const unasked = new Set<string>();
  for (const { conversation } of items) if (conversation && !open.has(conversation)) unasked.add(conversation);
  const read: Conversation[] = [];
  if (unasked.size > 0) {
    const policyCase = await readCase(call, [...unasked]);
    for (const id of unasked) {
      const conversation = policyCase.facts.conversations.get(id);
      if (!conversation || !allows(policyCase, id)) continue;
      open.add(id);
      read.push(conversation);
    }
  }
  const mayList = items.some((item) => item.listed) ? await listable(call) : undefined;
  return {
    items: items.filter(({ conversation, listed }) =>
      listed ? mayList?.(listed) : conversation === undefined || open.has(conversation),
    ),
    read,
  };
}

/**
 * Which conversations must stay hidden, of those that messages forward from or mention. Under any rule, so must every
 * one that is unknown or was not asked about.
 */
export async function hiddenSources(call: Call, ids: Set<string>): Promise<((id?: string) => boolean) | undefined> {
  const anywhere = await ruledCase(call);
  if (!anywhere) return undefined;
  const policyCase = ids.size > 0 ? await readCase(call, [...ids]).catch(() => anywhere) : anywhere;
  return (id) => id === undefined || !allows(policyCase, id, "embedded");
}
