import { Problem } from "@belay/core";
import type { Command } from "commander";
import { operate } from "../assemble/operate.ts";
import { readSettings } from "../settings/read.ts";
import { columns, JSON_OPTION, type Output, print } from "./output.ts";

const NONE = "No refused record is kept.";
const counted = (records: number) => `${records} ${records === 1 ? "record" : "records"}`;

async function list(options: Output) {
  const result = await operate(readSettings(process.env), "listRefused", {});
  const rows = result.oldest.map(({ status, record: { changedAt, workspace, id, version, tool } }) =>
    [changedAt, workspace, id, version, tool, status === 200 ? "partial success" : status].map(String),
  );
  const table = columns([["CHANGED", "WORKSPACE", "ID", "VERSION", "TOOL", "ANSWER"], ...rows]);
  const rest = result.total > rows.length ? `\nThese are the oldest of ${result.total}.` : "";
  print(options, result, rows.length > 0 ? table + rest : NONE);
}

async function resend(options: Output) {
  const { records } = await operate(readSettings(process.env), "resendRefused", {});
  const queued = `Queued ${counted(records)} to be sent again. \`belay ledger refused\` lists any that is refused again.`;
  print(options, { records }, records > 0 ? queued : NONE);
}

async function discard(options: Output & { yes?: boolean }) {
  if (!options.yes) throw new Problem("unconfirmed", "The refused records would then never be streamed. Add --yes.");
  const { records } = await operate(readSettings(process.env), "discardRefused", {});
  print(options, { records }, records > 0 ? `Discarded ${counted(records)}. The ledger itself is unchanged.` : NONE);
}

export function addLedgerCommands(program: Command): void {
  const ledger = program.command("ledger").description("handle streamed records that the collector refused");
  const add = (name: string, description: string) =>
    ledger
      .command(name)
      .description(description)
      .option(...JSON_OPTION);
  add("refused", "list them; with --json, whole").action(list);
  add("resend", "queue them to be sent again").action(resend);
  add("discard", "give up on them").option("--yes", "confirm").action(discard);
}
