import type { ConversationKind, Member, Workspace } from "@belay/db";
import type { Acting } from "../tokens/acting.ts";

/** Who wants to know, and the identity through which Slack is asked. */
export interface Asker {
  workspace: Workspace;
  /** None for a key or the operator. */
  member: Member | undefined;
  acting: Acting;
}

export interface Conversation {
  id: string;
  kind: ConversationKind;
  name?: string;
  /** With outsiders. That includes a share that is only invited, and a DM with one of them. */
  shared: boolean;
  archived: boolean;
  /** The acting identity is in it. */
  joined: boolean;
  /** A DM's other side. */
  user?: string;
  teams: string[];
  size?: number;
  /** Never stored. */
  topic?: string;
}

export interface Person {
  id: string;
  /** The display name, or else the real name. */
  name: string;
  handle: string;
  realName: string;
  bot: boolean;
  guest: boolean;
  outsider: boolean;
  deactivated: boolean;
  teams: string[];
  /** Like `title`, never stored. */
  timeZone?: string;
  title?: string;
}

export interface Listing<Item> {
  items: Item[];
  next?: string;
  /** False while the directory has yet to read Slack's list to its end. */
  complete: boolean;
}
