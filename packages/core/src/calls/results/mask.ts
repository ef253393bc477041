import { maskSecrets } from "../../policy/secrets/masks.ts";
import { looksSecret } from "../../policy/secrets/secrets.ts";
import type { Call } from "../contract/call.ts";
import type { Reply } from "../contract/tool.ts";

export const masksSecrets = ({ workspace }: Call): boolean => workspace.settings.maskSecrets !== false;

/** Text from Slack as the agent may see it. Mask before cutting or searching: half a secret is not recognised. */
export const masked = (call: Call, text: string): string => (masksSecrets(call) ? maskSecrets(text) : text);

/** The same for many short texts. One scan of them all costs less than one of each, and nearly always finds nothing. */
export const maskedEach = (call: Call, texts: string[]): string[] =>
  masksSecrets(call) && looksSecret(texts.join("\n")) ? texts.map(maskSecrets) : texts;

export function maskedReply(call: Call, reply: Reply): Reply {
  const content = reply.content.map((part) =>
    part.type === "text" ? { ...part, text: masked(call, part.text) } : part,
  );
  return { ...reply, content };
}
