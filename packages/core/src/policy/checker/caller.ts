import type { Connection, Member } from "@belay/db";
import type { AgentConnection, Core, MemberOrOperator } from "../../platform/core/core.ts";
import { hasExpired, isAdmitted } from "../../tenancy/connections/agents.ts";
import { choicesIn } from "../../tenancy/connections/choices.ts";
import { findPerson } from "../../tenancy/directory/find-person.ts";
import { lookupContextOf } from "../../tenancy/directory/slack-requests.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import type { Reason } from "../decide/types.ts";
import { keyNamed } from "../rules/rules.ts";

/** Whom a trial is for. With `barred`, the gateway would turn them away before any rule is looked at. */
export interface Caller {
  agent: AgentConnection;
  barred?: Reason;
}

export async function keyCaller(core: Core, actor: MemberOrOperator, name: string): Promise<Caller> {
  const connection = await keyNamed(core, actor, name.trim());
  const barred = hasExpired(core, connection) ? { code: "revoked", text: "This key has expired." } : undefined;
  return { agent: { workspace: actor.workspace, member: undefined, connection }, barred };
}

/** Someone of the workspace, signed in or not, with a connection at level `send` in approval mode `never`. */
export async function memberCaller(core: Core, actor: MemberOrOperator, name: string): Promise<Caller> {
  const { workspace } = actor;
  const person = await findPerson(core, lookupContextOf(core, actor), name, { write: false });
  const member =
    (await findMember(core, workspace.id, person.id)) ??
    ({ slackUserId: person.id, guest: person.guest, teams: person.teams, status: "active" } as Member);
  const { identities } = choicesIn(workspace);
  const connection = { id: "", kind: "console", identities, level: "send", approval: "never" } as Connection;
  const agent = { workspace, member, connection };
  const barred = (why: string) => ({ agent, barred: { code: "member_ended", text: `${person.name} ${why}.` } });
  if (person.bot || person.outsider) return barred("is not someone who can sign in to this workspace");
  if (person.deactivated || member.status === "deactivated") return barred("has been deactivated in Slack");
  if (isAdmitted(workspace, member)) return { agent };
  return barred(member.status === "cut-off" ? "is cut off" : "is a guest, and this workspace does not admit guests");
}
