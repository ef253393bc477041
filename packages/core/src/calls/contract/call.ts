import type { Access, Identity, Level, Member, Rule, Workspace } from "@belay/db";
import { loadAgent } from "../../tenancy/connections/agents.ts";
import type { Agent, Core } from "../../platform/core/core.ts";
import type { Asker } from "../../tenancy/directory/types.ts";
import { decide } from "../../policy/decide/decide.ts";
import { loadFacts } from "../../policy/facts/facts.ts";
import { rulesOf } from "../../policy/rules/rule-cache.ts";
import { identitiesOf } from "../../policy/decide/standing.ts";
import type { Case, Decision, Effect, Reach, Reason } from "../../policy/decide/types.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { type Acting, actAs } from "../../tenancy/tokens/slack-client.ts";

export interface CallOptions {
  /** Ends a wait. It never aborts a write. */
  signal?: AbortSignal;
  /** Told what the call is waiting for, at once and then every few seconds. */
  progress?(message: string): void;
  /** Return an open ticket at once, for a caller that has its own way to wait. */
  detach?: boolean;
  /** In place of the usual deadline. */
  ms?: number;
  /** Calls the listener once the reply has been fully written to a live connection, and never otherwise. */
  onDelivered?(listener: () => void): void;
}

/** `decide` said no. */
export class Refusal extends Problem {
  readonly reason: Reason;

  constructor(reason: Reason) {
    super(reason.code, reason.text);
    this.reason = reason;
  }
}

/** One tool call on its way: who makes it, as whom, and by when. */
export class Call implements Asker {
  readonly core: Core;
  readonly options: CallOptions;
  readonly at: number;
  readonly deadline: number;
  agent: Agent;
  tool: { name: string; level: Level; access: Access };
  identity: Identity;
  /** What `decide` was last asked about, kept for the ledger row of a call that goes no further. */
  facing: Case | undefined;
  /** What `afterDelivery` was given. */
  readonly deliverySaves: (() => Promise<void>)[] = [];
  readonly #started = performance.now();
  readonly #actings: Partial<Record<Identity, Acting>> = {};

  constructor(core: Core, agent: Agent, tool: Call["tool"], options: CallOptions = {}) {
    this.core = core;
    this.agent = agent;
    this.tool = tool;
    this.options = options;
    this.at = core.now();
    this.deadline = this.#started + (options.ms ?? core.callMs);
    this.identity = identitiesOf(agent).includes("me") ? "me" : "bot";
  }

  get workspace(): Workspace {
    return this.agent.workspace;
  }

  get member(): Member | undefined {
    return this.agent.member;
  }

  get timeZone(): string {
    return this.member?.timeZone ?? "UTC";
  }

  get acting(): Acting {
    return this.#actingAs(this.identity);
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.#started);
  }

  get slackCalls(): number {
    return (this.#actings.bot?.calls ?? 0) + (this.#actings.me?.calls ?? 0);
  }

  /** The same caller looking through one identity, for what Belay itself does on the call's behalf. */
  as(identity: Identity): Asker {
    return { workspace: this.workspace, member: this.member, acting: this.#actingAs(identity) };
  }

  /** Runs `save` once this call's reply has been fully written to a live connection, unless the call throws. */
  afterDelivery(save: () => Promise<void>): void {
    this.deliverySaves.push(save);
  }

  rules(): Promise<Rule[]> {
    return rulesOf(this.core, this.workspace.id);
  }

  /** Everything that `decide` needs to refuse this reach. */
  async caseOf(reach: Reach & Partial<Effect>): Promise<Case> {
    const { name, level, access } = this.tool;
    const effect = { tool: name, access, identity: this.identity, ...reach, level: reach.level ?? level };
    const rules = await this.rules();
    return {
      agent: this.agent,
      rules,
      effect,
      facts: await loadFacts(
        this.core,
        { ...this.as(effect.identity), connection: this.agent.connection },
        rules,
        effect,
      ),
    };
  }

  /** Throws unless `decide` lets the call reach this far. Whether a write is held is asked later, of the whole. */
  async require(reach: Reach & Partial<Effect>): Promise<Decision> {
    this.facing = await this.caseOf(reach);
    return unlessRefused(decide(this.facing));
  }

  /** After a wait, the connection may have ended or been changed. */
  async reload(): Promise<void> {
    const agent = await loadAgent(this.core, this.workspace.id, this.agent.connection.id);
    if (!agent) throw new Refusal({ code: "revoked", text: "This connection has ended. Connect again." });
    this.agent = agent;
  }

  #actingAs(identity: Identity): Acting {
    const { core, workspace, member, deadline } = this;
    const owner = identity === "bot" ? "bot" : member?.id;
    if (!owner) throw new Refusal({ code: "identity", text: "A service key acts only as the bot." });
    this.#actings[identity] ??= actAs(core, workspace, owner, {
      turn: member?.id ?? this.agent.connection.id,
      deadline,
    });
    return this.#actings[identity];
  }
}

export function unlessRefused(decision: Decision): Decision {
  const [reason] = decision.reasons;
  if (decision.verdict === "refuse" && reason) throw new Refusal(reason);
  return decision;
}
