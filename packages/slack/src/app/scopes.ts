export type Level = "read" | "send" | "everything";

const READING = [
  ...["channels", "groups", "im", "mpim"].flatMap((kind) => [`${kind}:read`, `${kind}:history`]),
  "canvases:read",
  "files:read",
  "lists:read",
  "reactions:read",
  "usergroups:read",
  "users:read",
  "users:read.email",
];

const SENDING = ["chat:write", "files:write", "im:write", "mpim:write", "reactions:write"];

export const BOT_SCOPES: string[] = [...READING, ...SENDING, "chat:write.public"];

const USER_READING = [
  ...READING,
  ...["public", "private", "im", "mpim", "files", "users"].map((kind) => `search:read.${kind}`),
  "emoji:read",
];

const USER_SCOPES: Record<Level, string[]> = {
  read: USER_READING,
  send: [...USER_READING, ...SENDING],
  everything: [...USER_READING, ...SENDING, "canvases:write", "channels:write", "groups:write", "lists:write"],
};

/** What to ask Slack for. With no level the member wants no `me`, and signs in only to say who they are. */
export function userScopes(level: Level | undefined): string[] {
  return level ? [...USER_SCOPES[level]] : ["users:read"];
}
