export interface SlackMessage {
  ts: string;
  user?: string;
  username?: string;
  bot_id?: string;
  app_id?: string;
  bot_profile?: { name?: string };
  subtype?: string;
  text?: string;
  thread_ts?: string;
  reply_count?: number;
  /** Slack may name fewer than it counts. An app with no user is named by its bot ID. */
  reply_users?: string[];
  reply_users_count?: number;
  edited?: { user?: string; ts?: string };
  pinned_to?: string[];
  reactions?: { name?: string; count?: number; users?: string[] }[];
  blocks?: unknown[];
  attachments?: unknown[];
  files?: SlackFile[];
  /** A huddle. */
  room?: unknown;
}

export interface SlackFile {
  id: string;
  name?: string;
  title?: string;
  mimetype?: string;
  filetype?: string;
  size?: number;
  mode?: string;
  file_access?: string;
  external_url?: string;
  url_private?: string;
  duration_ms?: number;
  alt_txt?: string;
}

export interface Refs {
  users: Set<string>;
  channels: Set<string>;
  groups: Set<string>;
  /** Conversations whose content is embedded: forwards and previews of message links. */
  sources: Set<string>;
}

export interface Names {
  user(id: string): { name: string; bot?: boolean; outsider?: boolean } | undefined;
  channel(id: string): string | undefined;
  group(id: string): string | undefined;
}

export interface View {
  names: Names;
  timeZone: string;
  /** True when neither that conversation's name nor anything embedded from it may appear. `undefined` is an unknown one. */
  hides?: (conversation: string | undefined) => boolean;
  /** A label for the header of a message, such as "#general" among search hits. */
  place?: (index: number) => string | undefined;
  /** True when the page is one thread, so replies need no marker. */
  thread?: boolean;
  /** True to name those who reacted. */
  reactors?: boolean;
  /** True to name those who replied. */
  repliers?: boolean;
}

/** A view, and what has been met so far in rendering it. */
export interface Page {
  view: View;
  hidden: number;
  unknown: number;
}
