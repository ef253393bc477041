import type { JobKind } from "./schedule.ts";

/** Every kind of background work that a gateway runs. */
export const JOB_KINDS: JobKind[] = [];
