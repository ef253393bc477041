/**
 * What a timer gives time for: a person's answer, room in Slack's limits, work that Belay has under way, or the pause
 * before another try.
 */
export type WaitingFor = "person" | "limit" | "work" | "retry";

/** The time of day, and the timers of waits in which nothing is sent or read. Deadlines on I/O use `performance.now`. */
export interface Clock {
  now(): number;
  /** Calls back once, unless the function that it returns is called first. */
  after(ms: number, callback: () => void, waitingFor: WaitingFor): () => void;
}

export const systemTimer: Clock["after"] = (ms, callback) => {
  const timer = setTimeout(callback, ms);
  return () => clearTimeout(timer);
};

export const pauseBeforeRetry = (clock: Pick<Clock, "after">, ms: number) =>
  new Promise<void>((resolve) => clock.after(ms, resolve, "retry"));
