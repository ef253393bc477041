export type {
  Access,
  ApprovalMode,
  Connection,
  Consent,
  ConversationKind,
  Identity,
  LedgerRow,
  Level,
  Member,
  Outcome,
  Role,
  Rule,
  SignInPurpose,
  Ticket,
  Workspace,
  WorkspaceSettings,
} from "@belay/db";
export { databaseIsDown } from "@belay/db";
export { READING_GUIDE, reveal } from "@belay/markdown";
export { userScopes } from "@belay/slack";
export * from "./activity/index.ts";
export * from "./approvals/allowances.ts";
export * from "./approvals/decide-write.ts";
export type { Held } from "./approvals/held.ts";
export { exportBackup } from "./backup/export.ts";
export { importBackup } from "./backup/import.ts";
export { inputSchemaOf, type Property } from "./calls/arguments.ts";
export { onCall } from "./calls/record.ts";
export { callsEnded, takeCall } from "./calls/take.ts";
export { authenticate, consoleAgent, loadAgent } from "./connections/agents.ts";
export { choicesIn } from "./connections/choices.ts";
export * from "./connections/clients.ts";
export { changeConnection, listConnections, revokeConnection } from "./connections/manage.ts";
export * from "./core.ts";
export { startDirectory } from "./directory/fill.ts";
export * from "./durations.ts";
export { handlePayload, type PayloadKind } from "./events/handle.ts";
export { sendTestMessage } from "./events/proof.ts";
export { signedBy } from "./events/signed.ts";
export { runSockets } from "./events/sockets.ts";
export { ACCESS_TOKEN_MS } from "./grants/access-tokens.ts";
export * from "./grants/authorization.ts";
export { redeemCode } from "./grants/codes.ts";
export { createGrant, type Tokens } from "./grants/grant.ts";
export * from "./grants/parameters.ts";
export { INTERNET, type Internet } from "./grants/public-fetch.ts";
export { isLoopback } from "./grants/redirects.ts";
export { refreshGrant, revokeGrant } from "./grants/refresh.ts";
export { registerClient } from "./grants/registration.ts";
export { resourceUrl, SCOPE } from "./grants/resources.ts";
export type { Check } from "./health/check.ts";
export * from "./health/workspace.ts";
export * from "./ids.ts";
export * from "./jobs/kinds.ts";
export * from "./jobs/runner.ts";
export * from "./keys/create.ts";
export * from "./keys/list.ts";
export { takeOverKey } from "./keys/take-over.ts";
export { findMember } from "./members/facts.ts";
export * from "./members/manage.ts";
export { recheckMember } from "./members/recheck.ts";
export { addRules, askerOf, listRules, RULE_KINDS, removeRule, type TypedRule } from "./policy/rules.ts";
export { approvalOf, identitiesOf, levelOf } from "./policy/standing.ts";
export { type TypedTrial, tryRules } from "./policy/try-rules.ts";
export * from "./problem.ts";
export * from "./questions/answer.ts";
export * from "./roles/actor.ts";
export { listScheduled } from "./scheduled/pending.ts";
export * from "./sessions/sessions.ts";
export * from "./sessions/sign-in.ts";
export * from "./tickets/inbox.ts";
export * from "./tickets/manage.ts";
export * from "./tokens/acting.ts";
export { disconnect, dropToken, saveToken, tokenOf } from "./tokens/store.ts";
export { undoTool } from "./tools/catalog/undo.ts";
export { waitTool } from "./tools/catalog/wait.ts";
export { definitionOf, offeredTools, TOOLS, toolNamed } from "./tools/catalog.ts";
export { receiveUpload } from "./tools/files/upload-link.ts";
export type { Reply, Tool } from "./tools/tool.ts";
export { rotateKey, vaultInUse } from "./vault/rotate.ts";
export * from "./vault/vault.ts";
export { addWorkspace, listWorkspaces } from "./workspaces/add.ts";
export * from "./workspaces/app.ts";
export { beginInstall, finishInstall, INSTALL_MS, pasteBotToken } from "./workspaces/bot.ts";
export { mayChangeEventSecrets, saveCredentials } from "./workspaces/credentials.ts";
export * from "./workspaces/identity.ts";
export { findSetupLink, inviteLink, LINK_HOLDER, SETUP_MS, setupLinkIfNeeded, setupUrl } from "./workspaces/links.ts";
export * from "./workspaces/remove.ts";
export * from "./workspaces/settings.ts";
export * from "./workspaces/setup.ts";
export * from "./workspaces/store.ts";
