import {
  changeSettings,
  editsOf,
  historyLostTo,
  keysStoppedBy,
  Problem,
  type TypedSettings,
  type WorkspaceSettings,
} from "@belay/core";
import type { PropsWithChildren } from "hono/jsx";
import { Confirmation, Form, Kept, type Submitted } from "../../pages/index.ts";
import { valuesText } from "../ledger/detail.ts";
import type { Visit } from "../visit.ts";
import { counted, momentText } from "../words.ts";

/** A form that remembers the settings which it showed, and can ask before it saves. */
export function SettingsForm(props: PropsWithChildren<{ action: string; submit: string; seen: WorkspaceSettings }>) {
  return (
    <Form action={props.action} submit={props.submit}>
      <Kept name="seen" value={JSON.stringify(props.seen)} />
      {props.children}
      <Confirmation name="replaceNewer" label="Replace it with mine" />
      <Confirmation name="deleteHistory" label="Delete that history" />
      <Confirmation name="stopKeys" label="Save it anyway" />
    </Form>
  );
}

function seenIn(form: Submitted): Partial<WorkspaceSettings> | undefined {
  try {
    return JSON.parse(form.get("seen"));
  } catch {
    return undefined;
  }
}

function refuseIfNewer(conflicts: Partial<WorkspaceSettings>): void {
  if (Object.keys(conflicts).length === 0) return;
  const text = `Someone has changed this since you opened the page. It now stands as follows. ${valuesText(conflicts)}.`;
  throw new Problem("unconfirmed", text, "replaceNewer");
}

async function refuseIfHistoryGoes({ core, actor }: Visit, edits: Partial<WorkspaceSettings>): Promise<void> {
  const lost = await historyLostTo(core, actor, edits);
  if (!lost) return;
  const [from, to] = [lost.from, lost.to].map((at) => momentText(at, actor.member.timeZone));
  const text = `This deletes the ledger from ${from} to ${to}, for good. To keep a copy, export it on the Ledger page first.`;
  throw new Problem("unconfirmed", text, "deleteHistory");
}

async function refuseIfKeysStop({ core, actor }: Visit, typed: TypedSettings): Promise<void> {
  const keys = await keysStoppedBy(core, actor, typed);
  if (keys.length === 0) return;
  const writes = keys[0]?.capped.approval === "always" ? "every write" : "the risky writes";
  throw new Problem(
    "unconfirmed",
    `This stops ${writes} of ${counted(keys.length, "key")} with nobody to approve: ` +
      `${keys.map(({ name }) => name).join(", ")}. Name an approver for each on the Service keys page.`,
    "stopKeys",
  );
}

/** Saves what the admin changed, once they have confirmed whatever that would lose. */
export async function saveSettings(visit: Visit, form: Submitted, typed: TypedSettings): Promise<void> {
  const { core, actor } = visit;
  const { edits, conflicts } = editsOf(actor, typed, seenIn(form) ?? actor.workspace.settings);
  if (!form.get("replaceNewer")) refuseIfNewer(conflicts);
  if (!form.get("deleteHistory")) await refuseIfHistoryGoes(visit, edits);
  if (!form.get("stopKeys")) await refuseIfKeysStop(visit, edits);
  if (Object.keys(edits).length > 0) await changeSettings(core, actor, edits);
}
