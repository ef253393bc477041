import type { ConversationKind } from "@belay/db";
import { parseSlackLink } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import type { Preview } from "../../calls/contract/tool.ts";
import { resolveConversation, tsOf } from "../../calls/conversations/places.ts";
import { conversationFacts } from "../../directory/facts/facts.ts";
import { selfOf, visibleTeams } from "../../directory/facts/slack-requests.ts";
import { Problem } from "../../platform/errors/problem.ts";
import type { Outgoing, Reach } from "../../policy/decide/types.ts";
import { inThread } from "../../policy/decide/types.ts";
import { type Composed, compose, oneLine } from "../sending/compose.ts";
import { type Invitee, resolveInvitees } from "./invitees.ts";
import { newChannelPreview, requireNewChannel } from "./new-channel.ts";

const TOPIC_LIMIT = 250;
const TS = /^p?\d{10}\.?\d{1,6}$/;

export interface ChannelArguments {
  channel: string;
  create?: "public" | "private";
  invite?: string[];
  topic?: string;
  pin?: string;
  unpin?: string;
  addBot?: boolean;
}

export interface ChannelPlan {
  /** Absent for a channel that is yet to be made. */
  id?: string;
  /** Its display name. */
  name: string;
  kind: ConversationKind;
  create?: { name: string; typed: string; team?: string };
  invite: Invitee[];
  /** The bot adds itself. When the member adds it, it is among those invited. */
  join?: boolean;
  topic?: string;
  pinTs?: string;
  pinText?: Composed;
  unpinTs?: string;
}

type Target = Pick<ChannelPlan, "id" | "name" | "kind" | "create">;

const bad = (text: string, field: string) => new Problem("bad_arguments", text, field);

async function newChannel(call: Call, typed: string, kind: ConversationKind): Promise<Target> {
  const name = typed.normalize("NFC").replace(/^#\s*/, "").toLowerCase().replace(/\s+/g, "-");
  if (!/^[\p{L}\p{M}\p{N}_-]{1,80}$/u.test(name))
    throw bad("A new channel's name has up to 80 letters, digits, hyphens and underscores.", "channel");
  const teams = await visibleTeams(call.core, call);
  if (teams.length > 1) {
    const text =
      'Belay cannot tell which of the org\'s workspaces is meant. Create it in Slack, then leave "create" out.';
    throw new Problem("ambiguous", text, "create");
  }
  await requireNewChannel(call, { name, kind });
  return { name: `#${name}`, kind, create: { name, typed, team: teams[0] || undefined } };
}

async function existingChannel(call: Call, typed: string): Promise<Target> {
  const { id, name } = await resolveConversation(call, typed, false);
  return { id, name, kind: (await conversationFacts(call.core, call, [id])).get(id)?.kind ?? "private" };
}

async function inviteesFor(call: Call, args: ChannelArguments): Promise<Invitee[]> {
  const { identity, member, workspace } = call;
  const invitees = await resolveInvitees(call, args.invite ?? []);
  if (args.addBot && identity === "me") {
    if (!workspace.botUserId) throw bad('This workspace has no bot. Leave "addBot" out.', "addBot");
    invitees.push({ id: workspace.botUserId, name: "the bot" });
  }
  // Otherwise the member would be shut out of the private channel that they asked for.
  if (args.create && member) invitees.push({ id: member.slackUserId, name: "you" });
  return [...new Map(invitees.map((one) => [one.id, one])).values()].filter(({ id }) => id !== selfOf(call));
}

/** Slack pins only a conversation's own messages, so a link to anywhere else is text like any other. */
async function pinOf(call: Call, id: string | undefined, pin: string): Promise<Pick<ChannelPlan, "pinTs" | "pinText">> {
  const typed = pin.trim();
  const link = /\s/.test(typed) ? undefined : parseSlackLink(typed);
  const isMessage = TS.test(typed) || (link?.ts && link.channel === id);
  if (!isMessage) return { pinText: await compose(call, pin, "pin") };
  if (!id) throw bad('A new channel has no message to pin. Give "pin" as text or a link.', "pin");
  return { pinTs: tsOf("pin", typed, { id }) };
}

export async function planChannel(call: Call, args: ChannelArguments): Promise<ChannelPlan> {
  const target = await (args.create
    ? newChannel(call, args.channel, args.create)
    : existingChannel(call, args.channel));
  const { id, kind } = target;
  if (!id && args.unpin) throw bad("A new channel has nothing to unpin.", "unpin");
  if (kind !== "public" && kind !== "private" && (args.invite?.length || args.addBot || args.topic !== undefined))
    throw bad('That is not a channel, so only "pin" and "unpin" apply.', "channel");
  const plan: ChannelPlan = {
    ...target,
    invite: await inviteesFor(call, args),
    join: Boolean(id && args.addBot && call.identity === "bot"),
    topic: args.topic === undefined ? undefined : oneLine("topic", args.topic, TOPIC_LIMIT),
    ...(args.pin !== undefined && (await pinOf(call, id, args.pin))),
    unpinTs: id && args.unpin ? tsOf("unpin", args.unpin, { id }) : undefined,
  };
  if (stepsOf(plan).length > 0) return plan;
  throw bad("There is nothing to do. Give create, invite (someone else), topic, pin, unpin or addBot.", "channel");
}

function stepsOf({ create, kind, name, join, invite, topic, pinTs, pinText, unpinTs }: ChannelPlan): string[] {
  return [
    create && `Creates the ${kind} channel ${name}`,
    join && "Adds the bot",
    invite.length > 0 && `Invites ${invite.map((one) => one.exactName ?? one.name).join(", ")}`,
    topic !== undefined && (topic ? "Sets the topic" : "Clears the topic"),
    unpinTs && `Unpins message ${unpinTs}`,
    pinTs && `Pins message ${pinTs}`,
    pinText && "Posts the text and pins it",
  ].flatMap((step) => step || []);
}

export function channelReach({ id, create, kind, invite, join }: ChannelPlan): Reach {
  const people = invite.map((one) => one.id);
  if (id) return { conversations: [id], people, needsMembership: join ? ["me"] : ["me", "bot"] };
  return { conversations: [], people, reach: "new", creates: { name: create?.name, kind } };
}

export const channelOutgoing = ({ create, topic, pinText }: ChannelPlan): Outgoing => ({
  text: pinText?.written,
  shown: [create?.typed, create?.name, topic, pinText?.text].flatMap((part) => part || []),
  replaces: topic !== undefined,
});

export function channelPreview(plan: ChannelPlan): Preview {
  const lines = stepsOf(plan).map((step) => `• ${step}`);
  const about = lines.join("\n");
  const { id, create, kind, pinTs, unpinTs } = plan;
  if (id) return { about, messages: [...inThread(id, pinTs), ...inThread(id, unpinTs)] };
  return { about, ...newChannelPreview({ name: create?.name, kind }) };
}
