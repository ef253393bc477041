import { receipts } from "@belay/db";
import { eq } from "drizzle-orm";
import { unlessAlready } from "../../../features/sending/compose.ts";
import { type Finding, fail, ok } from "../check.ts";
import { findingOf, type Trial } from "./trial.ts";

const GONE = ["message_not_found", "file_not_found", "file_deleted", "invalid_scheduled_message_id"];

/**
 * Removes all that a run sent: what it knows of, and what carries its mark. It goes straight to Slack, so that a pause
 * or a rule that came meanwhile leaves nothing behind, and one failure does not stop the rest.
 */
export async function cleanUp(trial: Trial): Promise<Finding> {
  const faults = new Set<string>();
  async function attempt(step: () => Promise<unknown>) {
    const { status, detail } = await findingOf(() => step().then(() => ok(""))).catch(() =>
      fail("a fault in Belay", ""),
    );
    if (status === "fail") faults.add(detail);
  }
  const remove = (request: Promise<unknown>) => attempt(() => unlessAlready(request, ...GONE));
  const { channel } = trial;

  const messages = new Set(trial.sent);
  const files = new Set<string>();
  const scheduled = new Set<string>();
  await attempt(async () => {
    const own = eq(receipts.connectionId, trial.agent.connection.id);
    for (const { undo, state } of await trial.core.db.select().from(receipts).where(own)) {
      if (undo?.file) files.add(undo.file);
      if (undo?.scheduled && state !== "undone") scheduled.add(undo.scheduled);
    }
  });
  await attempt(async () => {
    for (const id of await trial.scheduled()) scheduled.add(id);
  });
  await attempt(async () => {
    for (const { ts, files: shared = [], reply_count } of await trial.messages()) {
      messages.add(ts);
      for (const { id } of shared) files.add(id);
      const replies = reply_count ? await trial.thread(ts) : [];
      for (const reply of replies) if (trial.isOurs(reply)) messages.add(reply.ts);
    }
  });

  for (const id of scheduled)
    await remove(trial.bot.call("chat.deleteScheduledMessage", { channel, scheduled_message_id: id }));
  for (const file of files) await remove(trial.bot.call("files.delete", { file }));
  // Newest first: a parent that still has replies would leave "This message was deleted".
  for (const ts of [...messages].sort().reverse()) await remove(trial.bot.call("chat.delete", { channel, ts }));

  await attempt(async () => {
    const left = (await trial.messages()).length + (await trial.scheduled()).length;
    if (left > 0) faults.add(`Slack still has ${left} of its messages`);
  });
  if (faults.size === 0) return ok("nothing that it sent is left");
  return fail([...faults].join("; "), "Look in the channel, and delete what the bot has left there.");
}
