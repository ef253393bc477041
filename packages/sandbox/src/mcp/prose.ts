import type { Call } from "../api/call.ts";
import type { Channel } from "../model/channel.ts";
import { records } from "../model/json.ts";
import type { Message } from "../model/message.ts";
import type { Person } from "../model/person.ts";

export const lines = (...parts: unknown[]): string => parts.filter((part) => typeof part === "string").join("\n");

export const time = (call: Call, message: Message): string =>
  new Date(message.micros / 1000).toLocaleString("sv", { timeZone: call.me.tz, timeZoneName: "short" });

export const who = (call: Call, person: Person): string =>
  `${person.realName}${call.has("users:read.email") && !person.bot ? ` <${person.email}>` : ""} (${person.id})`;

export const where = (call: Call, channel: Channel): string =>
  `${channel.kind === "im" ? `DM with ${channel.other(call.me).realName}` : `#${channel.name}`} (${channel.id})`;

/** Like Slack's server, this shows no blocks or attachments, so some bot messages come out empty. */
export function body(call: Call, message: Message): string {
  const { reactions, replies } = message;
  const files = records(message.json.files).map((file) => `${file.name} (ID: ${file.id})`);
  const latest = replies.at(-1);
  return lines(
    message.text,
    files.length > 0 && `Files: ${files.join(", ")}`,
    latest && `Thread: ${replies.length} replies (latest: ${time(call, latest)})`,
    reactions.length > 0 && `Reactions: ${reactions.map(({ name, count }) => `${name} (${count})`).join(", ")}`,
  );
}

export const profile = (call: Call, person: Person): string =>
  lines(
    `User ID: ${person.id}`,
    `Username: ${person.name}`,
    `Display Name: ${person.displayName}`,
    `Real Name: ${person.realName}`,
    ...(call.text("response_format") === "concise"
      ? []
      : [
          `Title: ${person.title}`,
          call.has("users:read.email") && `Email: ${person.email}`,
          `Organization Name: ${person.home.name}`,
          `Timezone: ${person.tz}`,
          `Admin: ${person.admin}\nOwner: ${person.owner}\nBot: ${person.bot}\nRestricted: ${person.guest}`,
        ]),
  );
