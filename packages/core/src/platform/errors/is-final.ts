import { errorTraits, SlackError } from "@belay/slack";
import { Problem } from "./problem.ts";

/** The token could not be renewed this time, which says nothing of the call that needed it. */
const REFRESH_PROBLEMS = ["refreshing", "refresh_failed", "app_credentials"];

/** Whether an error is a verdict that trying again would not change. */
export function isFinal(error: unknown): boolean {
  if (error instanceof Problem) return !REFRESH_PROBLEMS.includes(error.code);
  return error instanceof SlackError && !error.unknown && !errorTraits(error.code).worthRetrying;
}
