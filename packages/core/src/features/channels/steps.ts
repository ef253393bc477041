import { escapeMrkdwn } from "@belay/markdown";
import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { type Done, say } from "../../calls/contract/tool.ts";
import { UNFINISHED_MS } from "../../calls/receipts/idempotency.ts";
import { keepReplaced, replacedBy } from "../../calls/receipts/replaced.ts";
import { explain } from "../../calls/results/explain.ts";
import { invalidateFacts } from "../../directory/facts/freshness.ts";
import { toConversation } from "../../directory/facts/shapes.ts";
import { correctEntry } from "../../directory/fill/store.ts";
import { databaseDown, Problem } from "../../platform/errors/problem.ts";
import { saveCreated, saveProgress } from "../../platform/receipts/transitions.ts";
import { notesOf, send, unlessAlready, unsend } from "../sending/compose.ts";
import type { Invitee } from "./invitees.ts";
import type { ChannelPlan } from "./plan.ts";

/** The errors that are about one person, for whom Slack turns down everyone who was invited together. */
const ABOUT_ONE_PERSON = /^(already_in_channel|cant_invite|user_|ura_|org_user_)/;

const setPin = (call: Call, channel: string, timestamp: string, pinned: boolean) =>
  unlessAlready(
    call.slack.call(pinned ? "pins.add" : "pins.remove", { channel, timestamp }),
    "already_pinned",
    "no_pin",
  );

const fetchTopic = async (call: Call, channel: string) =>
  (await call.slack.call("conversations.info", { channel })).channel.topic?.value ?? "";

const inviteAll = (call: Call, channel: string, people: Invitee[]) =>
  call.slack.call("conversations.invite", { channel, users: people.map(({ id }) => id).join() });

async function create(call: Call, { create, kind }: ChannelPlan, receipt: string): Promise<string> {
  const args = { name: create?.name ?? "", is_private: kind === "private", team_id: create?.team };
  const { channel } = await call.slack.call("conversations.create", args);
  await saveCreated(call.core.db, receipt, channel.id, kind);
  await correctEntry(call.core, call.workspace.id, channel.id, toConversation(channel), call.core.now());
  return channel.id;
}

/** What became of each step. One that fails does not stop the others. */
class Steps {
  readonly done: string[] = [];
  readonly failed: { step: string; error: unknown }[] = [];

  readonly #beforeEach: (step: string) => Promise<void>;

  constructor(beforeEach: (step: string) => Promise<void>) {
    this.#beforeEach = beforeEach;
  }

  /** A step is begun only once it is recorded as under way. */
  async begin(step: string): Promise<void> {
    await this.#beforeEach(step).catch(databaseDown);
  }

  /** Gives undefined if it fails. */
  async run<T>(step: string, work: () => Promise<T>, did?: (result: T) => string): Promise<T | undefined> {
    try {
      await this.begin(step);
      const result = await work();
      this.done.push(did?.(result) ?? step);
      return result;
    } catch (error) {
      this.failed.push({ step, error });
      return undefined;
    }
  }
}

async function invite(call: Call, steps: Steps, channel: string, people: Invitee[]): Promise<void> {
  const step = `invite ${people.map(({ name }) => name).join(", ")}`;
  try {
    await steps.begin(step);
    await inviteAll(call, channel, people);
    steps.done.push(step);
  } catch (error) {
    const code = error instanceof SlackError ? error.code : "";
    if (people.length > 1 && ABOUT_ONE_PERSON.test(code))
      for (const person of people) await invite(call, steps, channel, [person]);
    else if (code === "already_in_channel") steps.done.push(`${step} (already there)`);
    else steps.failed.push({ step, error });
  }
}

const mayHaveHappened = (error: unknown) => (error instanceof SlackError ? error.unknown : !(error instanceof Problem));

export async function changeChannel(call: Call, plan: ChannelPlan, receipt: string): Promise<Done> {
  const { name, topic, unpinTs, pinText } = plan;
  const undo: Record<string, string> = {};
  let made = plan.id;
  const steps: Steps = new Steps((step) =>
    saveProgress(call.core.db, receipt, {
      summary:
        `In ${name}${made ? ` (${made})` : ""}, done: ${steps.done.join("; ") || "nothing"}. Outcome unknown: ${step}. ` +
        "No later step is recorded. Look at the channel, and then call again with only what is missing.",
      conversation: made,
      subject: undo.ts && `${made}/${undo.ts}`,
      undo: made && Object.keys(undo).length > 0 ? { ...undo, channel: made } : undefined,
      matchUntil: call.core.now() + UNFINISHED_MS,
    }),
  );
  if (!made) await steps.begin("create it");
  const channel = made ?? (await create(call, plan, receipt));
  made = channel;
  const unless = (step: string) => (changed: boolean) => (changed ? step : `${step} (already so)`);
  if (!plan.id) steps.done.push(`create it, ${plan.kind}`);
  // The bot reaches a private channel only when it is in it.
  if (plan.join && plan.kind === "private") steps.done.push("add the bot (already there)");
  else if (plan.join) await steps.run("add the bot", () => call.slack.call("conversations.join", { channel }));
  if (plan.invite.length > 0) await invite(call, steps, channel, plan.invite);
  if (topic !== undefined) {
    await steps.run("set the topic", async () => {
      const before = plan.id ? await fetchTopic(call, channel) : "";
      const answer = await call.slack.call("conversations.setTopic", { channel, topic: escapeMrkdwn(topic) });
      await keepReplaced(call, receipt, { before, after: answer.channel?.topic?.value ?? escapeMrkdwn(topic) });
      undo.topic = receipt;
    });
  }
  if (unpinTs && (await steps.run("unpin", () => setPin(call, channel, unpinTs, false), unless("unpin"))))
    undo.unpinned = unpinTs;
  const post = pinText && { ...pinText, place: { id: channel, name } };
  const posted =
    post &&
    (await steps.run(
      "post the text to pin",
      () => send(call, post),
      (done) => `post ${done.undo?.ts}`,
    ));
  if (posted?.undo?.ts) undo.ts = posted.undo.ts;
  const pinTs = plan.pinTs ?? undo.ts;
  if (pinTs && (await steps.run(`pin ${pinTs}`, () => setPin(call, channel, pinTs, true), unless(`pin ${pinTs}`))))
    undo.pinned = pinTs;
  await invalidateFacts(call.core, call.workspace.id, channel);

  const failures = steps.failed.map(({ step, error }) =>
    mayHaveHappened(error)
      ? `[Outcome unknown: ${step}] Slack's answer was lost. Look before you try it again.`
      : `[Not done: ${step}] ${explain(call, error).text}`,
  );
  if (steps.done.length === 0) {
    const lost = steps.failed.find(({ error }) => mayHaveHappened(error));
    throw lost?.error ?? new Problem("all_failed", `Every step failed.\n${failures.join("\n")}`);
  }
  const left = steps.failed.map(({ step }) => step).join("; ");
  const stays = (!plan.id || plan.join || plan.invite.length > 0) && "[Undo removes no channel, and nobody from one]";
  const again = left && `[To finish, call again with channel ${channel} and only what is missing]`;
  const more = [...failures, again, stays].filter(Boolean);
  return {
    summary: `In ${name} (${channel}): ${steps.done.join("; ")}.${left && ` Failed: ${left}.`}`,
    conversation: channel,
    subject: posted?.subject ?? plan.id,
    undo: Object.keys(undo).length > 0 ? { ...undo, channel } : undefined,
    incomplete: failures.length > 0,
    more: [...(more.length > 0 ? say(...more).content : []), ...(pinText ? notesOf(pinText) : [])],
  };
}

/** Puts back the topic and the pins. A channel, and the people who have seen it, stay. */
export async function undoChannelChange(call: Call, ids: Record<string, string>): Promise<string> {
  const { channel = "", topic, pinned, unpinned, ts } = ids;
  await call.require({ conversations: [channel], level: "everything", act: "undo" });
  const did: string[] = [];
  if (ts) did.push(await unsend(call, ids));
  else if (pinned) did.push(await setPin(call, channel, pinned, false).then(() => "unpinned the message"));
  if (unpinned) did.push(await setPin(call, channel, unpinned, true).then(() => "pinned the message again"));
  if (topic) {
    const { before, after } = await replacedBy<string>(call, topic);
    const unchanged = (await fetchTopic(call, channel)) === after;
    if (unchanged) await call.slack.call("conversations.setTopic", { channel, topic: before });
    did.push(unchanged ? "put the topic back" : "left the topic, which has changed since");
    await invalidateFacts(call.core, call.workspace.id, channel);
  }
  return did.join(", ");
}
