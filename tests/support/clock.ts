import type { Clock, WaitingFor } from "@belay/core";

interface Timer {
  dueAt: number;
  fire(): void;
}

/** Is told of each timer, and may end its wait early. */
export type CutShort = (end: () => void, waitingFor: WaitingFor) => void;

/** A clock that runs by itself, and that a test can also move on. A pause before a retry takes no time on it. */
export function testClock(from = Date.now()) {
  let ahead = from - Date.now();
  const now = () => Date.now() + ahead;
  const timers = new Set<Timer>();

  function timerWith(cutShort?: CutShort): Clock["after"] {
    return (ms: number, callback: () => void, waitingFor: WaitingFor) => {
      const cancel = () => {
        clearTimeout(real);
        return timers.delete(timer);
      };
      const timer = { dueAt: now() + ms, fire: () => void (cancel() && callback()) };
      const real = setTimeout(timer.fire, waitingFor === "retry" ? 0 : ms);
      timers.add(timer);
      cutShort?.(timer.fire, waitingFor);
      return cancel;
    };
  }

  return {
    now,
    timerWith,
    moveOn(ms: number) {
      ahead += ms;
    },
    fireDue() {
      for (const timer of [...timers]) if (timer.dueAt <= now()) timer.fire();
    },
  };
}
