import { setTimeout as sleep } from "node:timers/promises";
import type { Workspace } from "@belay/db";
import { SlackError } from "@belay/slack";
import { invalidateFacts } from "../../directory/facts/freshness.ts";
import { personFacts } from "../../directory/facts/people.ts";
import { toConversation } from "../../directory/facts/shapes.ts";
import { ifUnseen } from "../../directory/facts/slack-requests.ts";
import { directoryReader } from "../../directory/fill/fill.ts";
import { correctEntry, emptyDirectory } from "../../directory/fill/store.ts";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { type JobKind, schedule } from "../../platform/jobs/schedule.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { countTokens, deleteToken, readToken } from "../../tenancy/tokens/rows.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { leaveFeed } from "../feed/leave.ts";
import { recheckMember } from "../members/recheck.ts";

/** What an event may spend of the three seconds that Slack waits. */
const AT_ONCE_MS = 2 * SECOND;

/**
 * Events come late, twice and out of order, so one is taken only as a hint that something has changed, and Slack is
 * asked how it stands now.
 */
const FOLLOW_UPS = {
  async channel(core: Core, workspace: Workspace, id: string) {
    const reader = await directoryReader(core, workspace, AT_ONCE_MS);
    if (!reader) return;
    const askedAt = core.now();
    const answer = await reader.call("conversations.info", { channel: id }).catch(ifUnseen);
    await correctEntry(core, workspace.id, id, answer && toConversation(answer.channel), askedAt);
  },

  async person(core: Core, workspace: Workspace, id: string) {
    const slack = await directoryReader(core, workspace, AT_ONCE_MS);
    if (!slack) return;
    const askedAt = core.now();
    await correctEntry(
      core,
      workspace.id,
      id,
      await personFacts(core, { workspace, member: undefined, slack }, id),
      askedAt,
    );
    await invalidateFacts(core, workspace.id, "person");
  },

  member: (core: Core, workspace: Workspace, id: string) => recheckMember(core, workspace, id),

  /** A token that still works came after the revocation, from a reinstall or a new sign-in. */
  async token(core: Core, workspace: Workspace, owner: string) {
    const slot = { workspaceId: workspace.id, owner };
    const held = await readToken(core, slot);
    try {
      if (held) return void (await slackClientFor(core, workspace, owner).call("auth.test"));
    } catch (error) {
      if (!(error instanceof Problem && ["not_connected", "token_refused"].includes(error.code))) throw error;
      await deleteToken(core, slot, held?.token.serial);
    }
    // Someone who removes Belay at Slack has disconnected, unless they have signed in again since.
    if (owner !== "bot" && !(await readToken(core, slot)))
      await leaveFeed(core, { workspace, member: undefined, client: "Slack" }, owner, "account_was_disconnected");
    const left = await countTokens(core, workspace.id);
    await (left === 0 ? emptyDirectory(core, workspace.id) : invalidateFacts(core, workspace.id));
  },
};

type About = keyof typeof FOLLOW_UPS;

export const followEvent: JobKind = {
  name: "events.follow",
  async run(core, { workspaceId, subject }) {
    const [about, id = ""] = subject.split(" ");
    const workspace = await getWorkspace(core, workspaceId);
    try {
      if (workspace) await FOLLOW_UPS[about as About](core, workspace, id);
      return undefined;
    } catch (error) {
      // No later try would fare better, and the next pass of the directory says what is wrong.
      if (error instanceof SlackError && error.code === "missing_scope") return undefined;
      throw error;
    }
  },
};

/** Whether the work succeeded within `ms`. It is not stopped when the time is up. */
async function doneWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  const timer = new AbortController();
  const succeeded = work.then(
    () => true,
    () => false,
  );
  return Promise.race([succeeded, sleep(ms, false, { signal: timer.signal })]).finally(() => timer.abort());
}

/** Follows an event up now, and says so. If Slack is slow or limiting, it commits a job to do it instead. */
export async function followUp(core: Core, workspace: Workspace, about: About, id: string): Promise<boolean> {
  if (await doneWithin(AT_ONCE_MS, FOLLOW_UPS[about](core, workspace, id))) return true;
  await schedule(core, {
    kind: followEvent.name,
    workspaceId: workspace.id,
    subject: `${about} ${id}`,
    dueAt: core.now(),
  });
  return false;
}
