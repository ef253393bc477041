import type { Member, Role } from "@belay/db";
import type { MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";

const RANK: Record<Role, number> = { member: 0, auditor: 1, admin: 2 };

export function roleOf(member: Member): Role {
  return member.slackAdmin ? "admin" : member.role;
}

export function hasRole(actor: MemberOrOperator, role: Role): boolean {
  return !actor.member || RANK[roleOf(actor.member)] >= RANK[role];
}

export function requireRole(actor: MemberOrOperator, role: Role): void {
  if (hasRole(actor, role)) return;
  throw new Problem("forbidden", `This needs the ${role} role. Ask one of this workspace's admins.`);
}
