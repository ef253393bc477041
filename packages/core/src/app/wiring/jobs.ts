import { ticketJob } from "../../calls/tickets/job.ts";
import { listenAtStart, listenForReplies } from "../../features/listening/sweep.ts";
import { gapJobs } from "../../features/mentions/gap.ts";
import { mentionJob } from "../../features/mentions/job.ts";
import { sweepRuns } from "../../features/relay/runs.ts";
import { scheduledJobs } from "../../features/scheduled/jobs.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { markLostWrites } from "../../platform/ledger/lost-writes.ts";
import { sweepLedger } from "../../platform/ledger/sweep.ts";
import { fillDirectory } from "../../tenancy/directory/fill.ts";
import { grantSweep } from "../../tenancy/grants/sweep.ts";
import { recheckJobs } from "../../tenancy/members/jobs.ts";
import { endTokenJob } from "../../tenancy/members/token.ts";
import { sweepSetups } from "../../tenancy/setup/sweep.ts";
import { refreshJob } from "../../tenancy/tokens/refresh.ts";
import { rollUpLedger } from "../activity/roll-up.ts";
import { followEvent } from "../events/follow-up.ts";
import { sweepLedgerStream } from "../ledger-stream/switch.ts";

/** Every kind of background work that a gateway runs. */
export const JOB_KINDS: JobKind[] = [
  ticketJob,
  listenForReplies,
  listenAtStart,
  mentionJob,
  ...gapJobs,
  markLostWrites,
  sweepLedger,
  sweepLedgerStream,
  rollUpLedger,
  fillDirectory,
  followEvent,
  refreshJob,
  ...recheckJobs,
  endTokenJob,
  ...scheduledJobs,
  grantSweep,
  sweepSetups,
  sweepRuns,
];
