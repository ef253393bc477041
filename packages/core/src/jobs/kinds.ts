import { rollUpLedger } from "../activity/roll-up.ts";
import { fillDirectory } from "../directory/fill.ts";
import { followEvent } from "../events/follow-up.ts";
import { grantSweep } from "../grants/sweep.ts";
import { sweepLedger } from "../ledger/sweep.ts";
import { recheckJobs } from "../members/jobs.ts";
import { endTokenJob } from "../members/token.ts";
import { listenAtStart, listenForReplies } from "../questions/listen.ts";
import { scheduledJobs } from "../scheduled/jobs.ts";
import { tendTicket } from "../tickets/tend.ts";
import { refreshJob } from "../tokens/refresh.ts";
import { sweepSetups } from "../workspaces/sweep.ts";
import type { JobKind } from "./schedule.ts";

/** Every kind of background work that a gateway runs. */
export const JOB_KINDS: JobKind[] = [
  tendTicket,
  listenForReplies,
  listenAtStart,
  sweepLedger,
  rollUpLedger,
  fillDirectory,
  followEvent,
  refreshJob,
  ...recheckJobs,
  endTokenJob,
  ...scheduledJobs,
  grantSweep,
  sweepSetups,
];
