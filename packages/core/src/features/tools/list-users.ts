import { inline } from "@belay/markdown";
import { z } from "zod";
import { readTool, say } from "../../calls/contract/tool.ts";
import { as, cursor, limit, moreLine, word } from "../../calls/conversations/fields.ts";
import { listPeople } from "../../tenancy/directory/lists.ts";

export const listUsersTool = readTool({
  name: "slack_list_users",
  title: "List people",
  description: "List people, or find them by part of a name or by email.",
  input: z.object({ query: word.optional(), limit, cursor, as }),
  identities: ["bot", "me"],
  scopes: ["users:read", "users:read.email"],
  resolve: async (_, args) => ({ query: args.query, cursor: args.cursor, limit: Math.min(args.limit ?? 100, 200) }),
  reach: () => ({ conversations: [] }),
  async run(call, plan) {
    const page = await listPeople(call.core, call, plan);
    return { ...page, items: page.items.map((person) => ({ person, conversation: undefined })) };
  },
  render(call, _, { items, next, complete }) {
    const lines = items.map(({ person }) => {
      const marks = (["bot", "guest", "outsider", "deactivated"] as const).filter((mark) => person[mark]);
      const names = [...new Set([person.realName, person.name])].filter(Boolean).join(", ");
      return `${person.id} @${inline(person.handle)}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}: ${inline(names)}`;
    });
    return say(
      `[People, as ${call.identity}]`,
      lines.join("\n") || "[None]",
      !complete &&
        "[Belay is still learning this workspace's people, so some may be missing. An email or ID always works]",
      moreLine(next),
    );
  },
});
