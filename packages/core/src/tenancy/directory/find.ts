import { inline, parseSlackLink } from "@belay/markdown";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { DAY } from "../../platform/time/durations.ts";
import { conversationFacts, mayKnowOf } from "./facts.ts";
import { type Finding, findChannel } from "./find-channel.ts";
import { findPerson, namesAPerson } from "./find-person.ts";
import { factCache, stampNow } from "./freshness.ts";
import { knownOwnList, type OwnList, readOwnList } from "./own-list.ts";
import { fold } from "./spelling.ts";
import type { LookupContext } from "./types.ts";

export { findGroup } from "./groups.ts";
export { findPerson };

const ID = /^(?:([CDG]\d[A-Z\d]{0,30})|<#([CDG][A-Z\d]{1,30})(?:\|[^>]*)?>)$/;
/** Such as an old ID with few digits, a lower-cased one, or a name in capitals. */
const ID_OR_NAME = /^#?([CDG][A-Z\d]{8,12}|[cdg]0[a-z\d]{7,11})$/;

const dms = factCache<string>({ max: 5_000, ttlMs: DAY });

/**
 * A conversation as people name it: by ID, mention, name or link, or by a person for the DM with them. A link to a
 * message gives its `ts` too. Finding one grants nothing: `decide` still has to allow it.
 */
export async function findConversation(
  core: Core,
  lookup: LookupContext,
  text: string,
  finding: Finding,
): Promise<{ id: string; ts?: string; threadTs?: string }> {
  const typed = text.trim();
  const [, bare, wrapped] = ID.exec(typed) ?? [];
  const id = bare ?? wrapped;
  if (id) return { id };

  const link = parseSlackLink(typed);
  if (link?.channel) return { id: link.channel, ts: link.ts, threadTs: link.threadTs };
  if (link?.channelName) {
    const named = await findChannel(core, lookup, fold(link.channelName), finding);
    return { id: named, ts: link.ts, threadTs: link.threadTs };
  }
  if (link?.user || namesAPerson(typed)) return { id: await findDm(core, lookup, typed, finding.write) };
  if (link || /^[<"'`“‘]?(?:https?|slack):/i.test(typed))
    throw new Problem(
      "unknown_channel",
      "That link is not to a Slack conversation or message. In Slack, use Copy link.",
    );

  const maybeId = ID_OR_NAME.exec(typed)?.[1]?.toUpperCase();
  const fact = maybeId && (await conversationFacts(core, lookup, [maybeId])).get(maybeId);
  if (fact && (await mayKnowOf(core, lookup, fact))) return { id: fact.id };

  const key = fold(typed);
  if (!key) throw new Problem("unknown_channel", "Name a conversation: #channel, @person, an ID or a Slack link.");
  return { id: await findChannel(core, lookup, key, finding) };
}

async function findDm(core: Core, lookup: LookupContext, text: string, write: boolean): Promise<string> {
  const { workspace, member, slack } = lookup;
  if (!member) throw new Problem("key_channels", "A service key cannot reach a DM. Name one of its channels.");
  const person = await findPerson(core, lookup, text, { write });
  const who = `${inline(person.name)} (${person.id})`;
  // Said before looking, since whether there is one is not the member's to know.
  if (!write && slack.identity === "bot" && person.id !== member.slackUserId)
    throw new Problem("others_dm", 'The bot never shows its DM with another person. For your own, use as: "me".');
  if (write && person.outsider)
    throw new Problem(
      "outsiders",
      `${who} is outside this workspace, where Belay never writes. Send it in Slack yourself.`,
    );
  if (write && person.deactivated)
    throw new Problem("deactivated", `${who} has been deactivated, and would never see it.`);

  const key = `${slack.owner}/${person.id}`;
  const dmIn = (list: OwnList | undefined) =>
    [...(list?.conversations.values() ?? [])].find(({ kind, user }) => kind === "dm" && user === person.id)?.id;
  const known = dms.get(core, workspace.id, key, [])?.value;
  if (known) return known;

  const stamp = stampNow(core);
  let id = dmIn(knownOwnList(core, lookup));
  if (write) id ??= (await slack.call("conversations.open", { users: person.id })).channel.id;
  else id ??= dmIn(await readOwnList(core, lookup, { anew: true, until: (list) => dmIn(list) !== undefined }));
  if (!id) throw new Problem("no_dm", `There is no DM with ${who} yet, so there is nothing to read.`);
  dms.set(core, workspace.id, key, id, stamp);
  return id;
}
