import { Problem } from "../../platform/errors/problem.ts";
import type { Decision, Reason } from "./types.ts";

/** `decide` said no. */
export class Refusal extends Problem {
  readonly reason: Reason;

  constructor(reason: Reason) {
    super(reason.code, reason.text);
    this.reason = reason;
  }
}

export function unlessRefused(decision: Decision): Decision {
  const [reason] = decision.reasons;
  if (decision.verdict === "refuse" && reason) throw new Refusal(reason);
  return decision;
}
