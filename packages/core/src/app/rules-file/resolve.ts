import type { Rule, WorkspaceSettings } from "@belay/db";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { rulesOf } from "../../policy/rules/rule-cache.ts";
import { meaningOf, oneOf, wheresOf, whoValueOf } from "../rules/edit.ts";
import { readSettings } from "../settings/settings.ts";
import { type Field, type FileRule, faultAt, parseRulesFile } from "./parse.ts";

export type RuleTerms = Omit<Rule, "id" | "workspaceId" | "createdAt">;

/** What a file asks for, with every name turned into an ID. */
export interface Wanted {
  caps: Partial<WorkspaceSettings>;
  rules: RuleTerms[];
}

async function atLine<T>({ name, line }: Field<string, unknown>, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof Problem ? faultAt(line, `${name}: ${error.message}`) : error;
  }
}

async function whereValueOf(core: Core, actor: MemberOrOperator, { name, value }: FileRule["where"]) {
  const place = name === "kind" ? { kinds: [value] } : { channels: value };
  const [found, other] = await wheresOf(core, actor, { verdict: "", access: "", ...place });
  if (!found || other) throw new Problem("invalid", "Give one, and write a rule for each of the others.");
  if (found.where !== name) throw new Problem("invalid", `That is a ${found.where}. Write "${found.where}:" instead.`);
  return found.whereValue;
}

/** Reads a file as the console reads its forms. */
export async function resolveRulesFile(core: Core, actor: MemberOrOperator, text: string): Promise<Wanted> {
  const file = parseRulesFile(text);
  const caps: Partial<WorkspaceSettings> = {};
  for (const cap of file.caps) {
    const read = await atLine(cap, () => readSettings(actor.workspace, { [cap.name]: cap.value }));
    Object.assign(caps, { [cap.name]: read[cap.name] });
  }

  // What a rule already names is not looked up, so an export still applies once a key is revoked or a person has left.
  const known = new Map<string, string | null>();
  for (const { where, whereValue, who, whoValue } of await rulesOf(core, actor.workspace.id))
    known.set(`${where} ${whereValue}`, whereValue).set(`${who} ${whoValue}`, whoValue);
  async function lookUp<Value extends string | null>(field: Field<string>, find: () => Promise<Value>) {
    const key = `${field.name} ${field.value}`;
    if (!known.has(key)) known.set(key, await atLine(field, find));
    return known.get(key) as Value;
  }

  const rules = new Map<string, RuleTerms>();
  for (const { verdict, where, who, identity } of file.rules) {
    const rule: RuleTerms = {
      verdict: verdict.name,
      access: await atLine(verdict, () => oneOf("access", verdict.value, ["read", "write", "both"] as const)),
      where: where.name,
      whereValue: await lookUp(where, () => whereValueOf(core, actor, where)),
      who: who?.name ?? "everyone",
      whoValue: who ? await lookUp(who, () => whoValueOf(core, actor, who.name, who.value)) : null,
      identity: identity ? await atLine(identity, () => oneOf("as", identity.value, ["bot", "me"] as const)) : null,
    };
    rules.set(meaningOf(rule), rule);
  }
  return { caps, rules: [...rules.values()] };
}
