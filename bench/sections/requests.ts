import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { belayJobs } from "../harness/jobs.ts";
import { measure } from "../harness/load.ts";
import { openOffice } from "../harness/office.ts";
import { atMost, shown, sum, table } from "../harness/report.ts";
import type { Run } from "../harness/run.ts";

const CALLS = 100;
/** A read commits its ledger row. A write commits its intent and its outcome, and may make one query more. */
const MOST_QUERIES = { read20: 1, read100: 1, forwarded: 1, post: 3 };

/** Splits what was seen into what came with the calls, and what came now and then. */
function tally(seen: string[]) {
  const counts = new Map<string, number>();
  for (const one of seen) counts.set(one, (counts.get(one) ?? 0) + 1);
  const regular = [...counts].filter(([, count]) => count >= CALLS / 4);
  const total = sum(regular.map(([, count]) => count));
  return { regular, each: total / CALLS, occasional: seen.length - total };
}

/** Counted at the far end: by the sandbox, and in PostgreSQL's own log of statements. */
export async function requests(run: Run) {
  const office = await openOffice(run, { statementLog: true, readRules: false });
  const [{ data_directory }] = await office.site.postgres.sql`show data_directory`;
  const readLog = () => readFile(join(data_directory, "../log"), "utf8");
  const rows = [];
  const statements = [];
  for (const [name, job] of Object.entries(belayJobs(office))) {
    await measure(job, { connections: 1, calls: 10 });
    office.slack.calls.reset();
    const before = (await readLog()).length;
    await measure(job, { connections: 1, calls: CALLS });
    const logged = (await readLog()).slice(before).replaceAll("\n\t", " ");
    const queries = tally([...logged.matchAll(/LOG: {2}(?:statement|execute [^:]*): (.*)/g)].map((match) => match[1]));
    const calls = tally(office.slack.calls.log.map(({ method }) => method));
    if (queries.each === 0) throw new Error("PostgreSQL logged no statement for these calls.");
    rows.push([job.title, "Slack calls", calls.occasional, calls.each, ...atMost(calls.each, 1)]);
    rows.push([job.title, "Queries", queries.occasional, queries.each, ...atMost(queries.each, MOST_QUERIES[name])]);
    for (const [text, count] of queries.regular)
      statements.push([job.title, count / CALLS, `\`${text.trim().replace(/\s+/g, " ").slice(0, 80)}\``]);
  }
  table(
    "What a warm call asks of Slack and of the database",
    ["Call", "What", `Others in ${shown(CALLS)} calls`, "Each call", "Target", ""],
    rows,
    "One call at a time, so that none shares a commit. Others are what came with fewer than a quarter of the calls: " +
      "the job runner's polls, and facts that had aged.",
  );
  table("The statements", ["Call", "Each call", "Begins"], statements);
}
