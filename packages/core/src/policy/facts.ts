import { allowances, type Connection, privateReads, type Rule } from "@belay/db";
import { and, eq, gt, sql } from "drizzle-orm";
import { type Agent, type Core, perCore } from "../core.ts";
import { conversationFacts, groupMembers, memberIsIn, personFacts } from "../directory/facts.ts";
import type { Asker } from "../directory/types.ts";
import { HOUR } from "../durations.ts";
import { tokenOf } from "../tokens/store.ts";
import type { Effect, Facts } from "./types.ts";

const LEAK_GUARD_MS = HOUR;

/** Loads what `decide` needs to refuse an effect. While all is fresh, it asks neither Slack nor the database. */
export async function loadFacts(
  core: Core,
  asker: Asker & { connection?: Connection },
  rules: Rule[],
  effect: Effect,
): Promise<Facts> {
  const { member, workspace } = asker;
  const facts: Facts = {
    conversations:
      effect.conversations.length > 0 ? await conversationFacts(core, asker, effect.conversations) : new Map(),
    memberIn: new Set(),
    groups: new Set(),
    insiders: new Set(),
    meLevel: undefined,
    privateReads: [],
    allowances: [],
  };
  if (effect.people) {
    const people = await Promise.all(effect.people.map((id) => personFacts(core, asker, id)));
    for (const person of people) if (person && !person.outsider) facts.insiders.add(person.id);
  }
  if (!member) return facts;

  const loads: Promise<unknown>[] = [];
  if (effect.identity === "me") {
    facts.meLevel = (await tokenOf(core, workspace.id, member.id))?.level ?? undefined;
  } else {
    for (const { id, kind } of facts.conversations.values()) {
      if (kind !== "private" && kind !== "group-dm") continue;
      loads.push(memberIsIn(core, asker, id).then((isIn) => isIn && facts.memberIn.add(id)));
    }
  }
  for (const group of new Set(rules.filter((rule) => rule.who === "group").map((rule) => rule.whoValue ?? ""))) {
    loads.push(
      groupMembers(core, asker, group).then((ids) => ids.includes(member.slackUserId) && facts.groups.add(group)),
    );
  }
  if (loads.length > 0) await Promise.all(loads);
  return facts;
}

const historyQuery = perCore(({ db }) =>
  db
    .select({ reason: sql<string>`''`, conversation: privateReads.conversation })
    .from(privateReads)
    .where(
      and(
        eq(privateReads.connectionId, sql.placeholder("connection")),
        gt(privateReads.at, sql.param(sql.placeholder("since"), privateReads.at)),
      ),
    )
    .unionAll(
      db
        .select({ reason: allowances.reason, conversation: allowances.destination })
        .from(allowances)
        .where(
          and(
            eq(allowances.connectionId, sql.placeholder("connection")),
            gt(allowances.expiresAt, sql.param(sql.placeholder("now"), allowances.expiresAt)),
          ),
        ),
    )
    .prepare("connection_history"),
);

/** What `decide` needs to hold a write. It is never cached, since the read may have landed on another replica. */
export async function loadHistory(core: Core, agent: Agent): Promise<Pick<Facts, "privateReads" | "allowances">> {
  const now = core.now();
  const rows = await historyQuery(core).execute({ connection: agent.connection.id, since: now - LEAK_GUARD_MS, now });
  return {
    privateReads: rows.filter((row) => !row.reason).map((row) => row.conversation),
    allowances: rows
      .filter((row) => row.reason)
      .map(({ reason, conversation }) => ({ reason, destination: conversation })),
  };
}
