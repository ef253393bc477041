import type { JobKind } from "../jobs/schedule.ts";
import { RUNNING_MS } from "../receipts/transitions.ts";
import { SECOND } from "../time/durations.ts";

// Gives when the oldest write that is not marked began, in milliseconds.
const MARK = `
with running as (
  select running.* from workspaces, lateral (
    -- An approved write begins long after its row was made, so the receipt's time is the one to go by.
    select id, coalesce((select at from receipts where receipts.id = ledger.id), at) as began
    from ledger where workspace_id = workspaces.id and outcome = 'running'
    -- This makes the planner look each workspace up in the index of outcomes, and never scan the ledger.
    offset 0
  ) as running
), lost as (
  -- A locked row is being given its ending. To wait for it could deadlock with a commit of several endings.
  select id from ledger
  where id = any(array(select id from running where began <= to_timestamp($1::float8 / 1000))) and outcome = 'running'
  for update skip locked
), marked as (
  update ledger set outcome = 'unknown' where id = any(array(select id from lost))
)
select (extract(epoch from min(began)) * 1000)::float8 as began from running where id not in (select id from lost)`;

/**
 * Marks as `unknown` each write that has had no ending for `RUNNING_MS`, as when its replica died. An ending that comes
 * later still replaces that. A write that has yet to begin cannot be due sooner, so this runs about once a minute.
 */
export const markLostWrites: JobKind = {
  name: "mark lost writes",
  atStart: true,
  async run(core) {
    const now = core.now();
    const [oldest] = await core.query<{ began: number | null }>(MARK, [String(now - RUNNING_MS)]);
    return Math.max(now + SECOND, Math.min(oldest?.began ?? now, now) + RUNNING_MS);
  },
};
