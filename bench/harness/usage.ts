import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { sum } from "./report.ts";

const TICK_MS = 10;

/** A thread or a child can end between being listed and being read. */
function unlessGone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return [];
    throw error;
  }
}

const numbersIn = (path: string) => unlessGone(() => readFileSync(path, "utf8").match(/\d+/g)?.map(Number) ?? []);

/** Milliseconds on a core for each thread. `schedstat` counts nanoseconds, where `stat` counts hundredths. */
function threadTimes(pids: number[]): Map<string, number> {
  const threads = pids.flatMap((pid) =>
    unlessGone(() => readdirSync(`/proc/${pid}/task`)).map((thread) => `/proc/${pid}/task/${thread}/schedstat`),
  );
  return new Map(threads.map((path) => [path, (numbersIn(path)[0] ?? 0) / 1e6]));
}

export const withChildren = (pid: number) => [pid, ...numbersIn(`/proc/${pid}/task/${pid}/children`)];

/** The same for each whole process. It is coarse, but it keeps the time of threads that have ended. */
function processTimes(pids: number[]): Map<string, number> {
  const timesOf = (pid: number) =>
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").slice(11, 13);
  return new Map(pids.map((pid) => [String(pid), sum(unlessGone(() => timesOf(pid)).map(Number)) * TICK_MS]));
}

/** Starts counting the CPU of these processes, all threads, user and system. The function gives milliseconds so far. */
export function cpuMeter(pids: () => number[]): () => number {
  const [fine, coarse] = [threadTimes, processTimes].map((read) => {
    const before = read(pids());
    return () => sum([...read(pids())].map(([key, ms]) => Math.max(0, ms - (before.get(key) ?? 0))));
  });
  // User and system time are each rounded, so only a gap of over two ticks shows a thread that came and went.
  return () => Math.max(fine(), coarse() - 2 * TICK_MS * pids().length);
}

/** Resident megabytes: now, and the most ever. */
export function memoryOf(pid: number) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const field = (name: string) => Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]) / 1024;
  return { now: field("VmRSS"), most: field("VmHWM") };
}

/** Gives the most memory that a process held during some work. It is sampled, unless it sets a new record. */
export async function peakDuring<T>(pid: number, work: () => Promise<T>) {
  const before = memoryOf(pid);
  let peak = before.now;
  const sample = () => {
    const { now, most } = memoryOf(pid);
    peak = Math.max(peak, now, most > before.most ? most : 0);
  };
  const timer = setInterval(sample, 10);
  const result = await work().finally(() => clearInterval(timer));
  sample();
  return { result, peak, rise: peak - before.now };
}

/** Waits for a server's background work to end, so that no call is charged for it. */
export async function atRest(pid: number): Promise<void> {
  for (let tries = 0; tries < 600; tries++) {
    const cpu = cpuMeter(() => [pid]);
    await setTimeout(500);
    if (cpu() < 10) return;
  }
  throw new Error("The server is still busy after five minutes with no calls.");
}
