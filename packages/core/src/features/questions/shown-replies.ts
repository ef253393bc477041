import type { Ticket } from "@belay/db";
import { refsOf, renderText } from "@belay/markdown";
import type { Core } from "../../platform/core/core.ts";
import { namesFor } from "../../tenancy/directory/names.ts";
import type { LookupContext } from "../../tenancy/directory/types.ts";
import { type PersonReply, repliesOf } from "./replies.ts";

export interface ShownReply extends Pick<PersonReply, "kind"> {
  name: string;
  text: string;
}

/** A question's replies for the console. Without `all`, only the viewer's own. */
export async function shownReplies(
  core: Core,
  lookup: LookupContext,
  ticket: Ticket,
  all: boolean,
): Promise<ShownReply[]> {
  const replies = (await repliesOf(core, ticket)).filter(({ by }) => all || by === lookup.member?.slackUserId);
  if (replies.length === 0) return [];
  const refs = refsOf(replies.flatMap(({ message }) => message ?? []));
  for (const { by } of replies) refs.users.add(by);
  const names = await namesFor(core, lookup, refs);
  return replies.map(({ by, kind, text, message }) => {
    const files = message?.files?.map(({ name, id }) => `File: ${name ?? id}`) ?? [];
    const words = text ?? renderText(message?.text ?? "", { names });
    return { kind, name: names.user(by)?.name ?? by, text: [words, ...files].filter(Boolean).join("\n") };
  });
}
