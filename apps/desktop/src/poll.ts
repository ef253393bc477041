import { setTimeout as sleep } from "node:timers/promises";

/** Repeats `attempt` until it gives something, or time is up. Accessibility events are not delivered reliably. */
export async function poll<T>(timeoutMs: number, attempt: () => Promise<T | undefined | false>) {
  const deadline = Date.now() + timeoutMs;
  for (let pause = 15; ; pause = Math.min(pause * 1.5, 250)) {
    const late = Date.now() >= deadline;
    const result = await attempt();
    if (result) return result;
    if (late) return undefined;
    await sleep(pause);
  }
}
