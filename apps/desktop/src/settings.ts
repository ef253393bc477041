import type { Profile } from "./slack/profile.ts";

export type Settings = {
  profile: Profile;
  allowWrite: boolean;
  /** The only conversations that may be written to. Any, if absent. */
  sendTo?: string[];
  /** What Belay's bot is called in this person's workspaces. */
  botNames: string[];
};
