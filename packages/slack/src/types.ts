import type { Tool } from "@modelcontextprotocol/client";
import type {
  AuthTestResponse,
  ConversationsHistoryResponse,
  ConversationsInfoResponse,
  FilesInfoResponse,
  UsergroupsListResponse,
  UsersInfoResponse,
} from "@slack/web-api";

/** On whose behalf, and by when, a request to Slack is made. */
export interface RequestContext {
  /** Empty for the methods that take no token. */
  token: string;
  /** What the token has been granted. Authorizing again adds scopes, and may leave the token the same. */
  scopes?: string[];
  /** Our workspace ID: the key of the rate budget and of every cache. */
  workspace: string;
  /** Whose turn it is when calls wait: a member ID, a key ID or "background". */
  member: string;
  /** On the scale of `performance.now()`. Queueing and running end by then. */
  deadline: number;
  /** Waits for room that ordinary calls leave: they keep twice what they used in the last minute, and at least a fifth. */
  background?: boolean;
  /** Sent once, and only if the share that background work uses has room now. Otherwise it is "ratelimited". */
  spare?: boolean;
}

/** One request that was really sent. `outcome` is "ok" or the error's code. */
export interface SentCall {
  workspace: string;
  member: string;
  method: string;
  outcome: string;
  ms: number;
}

export interface Log {
  warn(fields: object, message: string): void;
}

export type SlackUser = NonNullable<UsersInfoResponse["user"]> & { id: string };

/** `T` with the fields of `Changes` in place of its own. */
export type With<T, Changes> = T extends unknown ? Omit<T, keyof Changes> & Changes : never;

/** Who may post: kinds of member, such as "admin", and people and groups by ID. */
export interface RestrictedTo {
  type?: string[];
  user?: string[];
  subteam?: string[];
}

export type SlackConversation = NonNullable<ConversationsInfoResponse["channel"]> & {
  id: string;
  /** The other person in a DM. */
  user?: string;
  properties?: {
    posting_restricted_to?: RestrictedTo;
    threads_restricted_to?: RestrictedTo;
    at_channel_restricted?: boolean;
    at_here_restricted?: boolean;
  };
};

export type SlackFileInfo = NonNullable<FilesInfoResponse["file"]> & {
  id: string;
  /** Of an email. */
  attachments?: { filename?: string; mimetype?: string; size?: number; url?: string }[];
};

export type SlackHistoryMessage = With<
  NonNullable<ConversationsHistoryResponse["messages"]>[number],
  { ts: string; files?: SlackFileInfo[]; pinned_to?: string[] }
>;

export type SlackUserGroup = NonNullable<UsergroupsListResponse["usergroups"]>[number] & { id: string };

export type AuthTest = AuthTestResponse & {
  url: string;
  team: string;
  team_id: string;
  user: string;
  user_id: string;
  /** Everything that the token has been granted. */
  scopes: string[];
};

export type SlackTool = Tool;
