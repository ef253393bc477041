import type { ApprovalMode, Identity, Level, Workspace } from "@belay/db";
import { Problem } from "../../platform/errors/problem.ts";

/** Both run from the least freedom to the most. */
export const LEVELS: Level[] = ["read", "send", "everything"];
export const APPROVAL_MODES: ApprovalMode[] = ["always", "risky", "leaks", "never"];

const upTo = <Value>(values: Value[], last: Value) => values.slice(0, values.indexOf(last) + 1);

/** `null` is below every level. */
export const isAbove = (a: Level | null, b: Level | null) => a !== b && higherLevel(a, b) === a;

export function higherLevel(a: Level | null, b: Level | null): Level | null {
  return LEVELS.findLast((level) => level === a || level === b) ?? null;
}

export const modesUnderCap = ({ settings }: Workspace) => upTo(APPROVAL_MODES, settings.loosestApproval);

/** What a member may pick for a connection: the workspace's caps, and the identities that it has. */
export function choicesIn(workspace: Workspace) {
  const { settings, botUserId } = workspace;
  const identities: Identity[] = botUserId ? ["me", "bot"] : ["me"];
  return {
    identities,
    levels: upTo(LEVELS, settings.maxLevel),
    // Only a key can be in mode `leaks`.
    approvals: modesUnderCap(workspace).filter((mode): boolean => mode !== "leaks"),
  };
}

export function pick<Value extends string>(field: string, allowed: Value[], typed: string): Value {
  const value = allowed.find((one) => one === typed.trim().toLowerCase());
  if (value) return value;
  throw new Problem("invalid_choice", `For ${field}, this workspace allows: ${allowed.join(", ")}.`, field);
}
