import { SlackError } from "@belay/slack";
import type { Call } from "../../calls/contract/call.ts";
import { type Wait, waitsOn } from "../../calls/waiting/wait-until.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { MESSAGE_TOPIC } from "../index/waits.ts";
import { requireReading } from "./report.ts";

const waitUntil = waitsOn(MESSAGE_TOPIC);

interface SlackWait<Found> extends Pick<Wait<Found>, "subject" | "progress" | "restMs"> {
  /** Gets the call as it stands now, which may still read. */
  look(call: Call): Promise<Found | undefined>;
}

/** A wait that has no ticket, and may have to read Slack. `failed` says that its last look did not work. */
export async function waitInSlack<Found>(call: Call, wait: SlackWait<Found>) {
  let failed = false;
  async function look() {
    const current = await call.reloaded();
    await requireReading(current);
    try {
      failed = false;
      return await wait.look(current);
    } catch (error) {
      if (!(error instanceof SlackError) || isFinal(error)) throw error;
      failed = true;
      return undefined;
    }
  }
  // With no ticket to make a task of, a client that takes tasks waits like any other. A console page does not.
  const fromPage = call.options.detach && !call.options.signal;
  const subject = `${call.workspace.id}/${wait.subject}`;
  const found = await (fromPage ? look() : waitUntil(call, { ...wait, subject, look, polls: true }));
  return { found, failed };
}

export const SLACK_FAILED = "[Slack did not answer the last look. Nothing is lost by that]";
