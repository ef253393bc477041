import { directoryEntries, type EntryKind, jobs } from "@belay/db";
import { and, eq, gt } from "drizzle-orm";
import { directoryReader, fillDirectory, listState, requestFill } from "../../tenancy/directory/fill.ts";
import { type Checker, ok, settingsLink, warn } from "./check.ts";

export const checkDirectory: Checker = async (core, { workspace }) => {
  const { id } = workspace;
  async function read(kind: EntryKind) {
    const list = await listState(core, id, kind);
    if (!list?.completeAt) await requestFill(core, id, kind);
    const size = await core.db.$count(
      directoryEntries,
      and(eq(directoryEntries.workspaceId, id), eq(directoryEntries.kind, kind)),
    );
    return { complete: Boolean(list?.completeAt), size: size.toLocaleString("en") };
  }

  const link = settingsLink(core, workspace);
  if (!(await directoryReader(core, workspace, 0)))
    return warn(
      "there is no token to read it with",
      "Install the bot, or have a full member connect their account.",
      link,
    );
  const [channels, people] = [await read("channel"), await read("person")];
  const held = `public channels: ${channels.size}, people: ${people.size}`;
  const failing = await core.db.$count(
    jobs,
    and(eq(jobs.workspaceId, id), eq(jobs.kind, fillDirectory.name), gt(jobs.failures, 0)),
  );
  if (failing > 0)
    return warn(
      `reading Slack's lists is failing (${held})`,
      "See that the token has channels:read and users:read. The log has Slack's answer.",
      link,
    );
  if (channels.complete && people.complete) return ok(held);
  return warn(
    `still being read (${held})`,
    "It fills by itself while Belay serves. Until then, name people by ID or email in writes.",
  );
};
