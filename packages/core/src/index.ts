export type {
  Access,
  ApprovalMode,
  Connection,
  ConversationKind,
  Identity,
  LedgerRow,
  Level,
  Member,
  Outcome,
  Role,
  Rule,
  Ticket,
  Workspace,
  WorkspaceSettings,
} from "@belay/db";
export { databaseIsDown } from "@belay/db";
export * from "./core.ts";
export * from "./durations.ts";
export * from "./ids.ts";
export * from "./jobs/kinds.ts";
export * from "./jobs/runner.ts";
export * from "./problem.ts";
export * from "./roles/actor.ts";
export * from "./vault/vault.ts";
export * from "./workspaces/identity.ts";
export * from "./workspaces/store.ts";
