import { randomUUID } from "node:crypto";
import { setImmediate, setTimeout } from "node:timers/promises";
import postgres from "postgres";
import { localBus } from "../local-bus.ts";
import type { Bus } from "../types.ts";

const CHANNEL = "belay";
/** These two add up to a second: the longest that a cache is trusted after its connection has gone quiet. */
const PING_EVERY_MS = 300;
const LATE_MS = 700;
const DEAD_MS = 2000;
const RETRY_MS = 250;
const LONGEST_RETRY_MS = 60_000;
const ECHO_EVERY_MS = 1000;
/** PostgreSQL delivers equal notices of one statement only once. */
const NOTIFY_ALL = "select count(pg_notify($1, text)) from json_array_elements_text($2::text::json) as text";

type Notice = { from: string } & ({ topic: string; payload: string } | { gap: true } | { echo: true });

/** Whether `work` ends in time. An answer that lay unread while this process was busy is in time. */
function within(ms: number, work: PromiseLike<unknown>): Promise<boolean> {
  const timeout = setTimeout(ms, undefined, { ref: false }).then(() => setImmediate(false));
  return Promise.race([work.then(() => true), timeout]);
}

/**
 * The bus on LISTEN and NOTIFY. It listens on a connection of its own, which it pings, and sends through `pool`.
 * `setSilent` is told whether the server has stopped taking connections without refusing them, and `onEcho` whether
 * a notice of its own came back.
 */
export async function postgresBus(
  url: string,
  options: object,
  pool: postgres.Sql,
  { setSilent, onEcho }: { setSilent(silent: boolean): void; onEcho(echoed: boolean): void },
): Promise<{ bus: Bus; close(): Promise<void> }> {
  const local = localBus();
  const self = randomUUID();
  const closing = new AbortController();
  let up = false;
  /** A notice could not be sent, so the others must be told to drop all that they have cached. */
  let gapOwed = false;
  let missedEchoes = 0;
  let listener: postgres.Sql | undefined;

  async function send(notice: Notice): Promise<void> {
    await pool.notify(CHANNEL, JSON.stringify(notice));
  }
  /** The notices of one turn of the event loop share a statement. */
  let batch: { texts: string[]; sent: Promise<unknown> } | undefined;
  async function sendBatch(texts: string[]): Promise<void> {
    await setImmediate();
    batch = undefined;
    await pool.unsafe(NOTIFY_ALL, [CHANNEL, JSON.stringify(texts)], { prepare: true });
  }
  function sendOrOwe(notice: Notice): Promise<unknown> {
    if (!batch) {
      const texts: string[] = [];
      const sent = sendBatch(texts).catch(() => {
        gapOwed = true;
      });
      batch = { texts, sent };
    }
    batch.texts.push(JSON.stringify(notice));
    return batch.sent;
  }
  const pause = (ms: number) => setTimeout(ms, undefined, { signal: closing.signal });

  /** Listens on one connection until it is lost. */
  async function listen(onUp: () => void): Promise<void> {
    let lost = false;
    let heardEcho = () => {};
    const hooks = {
      onclose() {
        lost = true;
        up = false;
      },
      onnotify(_channel: string, text: string) {
        const notice: Notice = JSON.parse(text);
        if (notice.from === self) heardEcho();
        else if ("topic" in notice) void local.publish(notice.topic, notice.payload);
        else if ("gap" in notice) local.announceGap();
      },
    };
    const connection = postgres(url, { ...options, ...hooks, max: 1, max_lifetime: null, fetch_types: false });
    listener = connection;
    await connection.unsafe(`listen ${CHANNEL}`);
    setSilent(false);

    // A pooler in transaction mode accepts LISTEN and answers pings, yet delivers nothing. Only an echo tells.
    async function echoes(): Promise<boolean> {
      const echo = new Promise<void>((resolve) => {
        heardEcho = resolve;
      });
      await send({ from: self, echo: true });
      const echoed = await within(DEAD_MS, echo);
      if (lost || closing.signal.aborted) return false;
      missedEchoes = echoed ? 0 : missedEchoes + 1;
      onEcho(echoed);
      return echoed;
    }

    /** A pooler can change its mode, or pass one echo by chance. An echo that could not be sent proves nothing. */
    async function keepEchoing(): Promise<void> {
      while (!lost) {
        await pause(ECHO_EVERY_MS);
        if (!(await echoes().catch(() => true))) lost = true;
      }
    }

    if (!(await echoes()) || lost) return;
    local.announceGap();
    keepEchoing().catch(() => {});
    try {
      while (!lost) {
        up = true;
        onUp();
        if (gapOwed) {
          gapOwed = false;
          void sendOrOwe({ from: self, gap: true });
        }
        await pause(PING_EVERY_MS);
        const answer = connection.unsafe("select");
        if (await within(LATE_MS, answer)) continue;
        // Nothing is missed while the connection lives, since notices arrive ahead of the answer.
        up = false;
        if (!(await within(DEAD_MS, answer))) return;
      }
    } finally {
      lost = true;
      up = false;
      if (!closing.signal.aborted) local.announceGap();
    }
  }

  async function keepListening(onFirstTry: () => void): Promise<void> {
    while (!closing.signal.aborted) {
      await listen(onFirstTry).catch((error) => setSilent(error?.code === "CONNECT_TIMEOUT"));
      onFirstTry();
      await listener?.end({ timeout: 0 });
      // Each try leaves one more of a pooler's sessions listening for nobody.
      await pause(Math.min(RETRY_MS * 4 ** Math.max(missedEchoes - 1, 0), LONGEST_RETRY_MS)).catch(() => {});
    }
  }

  await new Promise<void>((resolve) => void keepListening(resolve));

  return {
    bus: {
      get up() {
        return up;
      },
      // It follows a commit, so a failure to send is not the caller's failure.
      async publish(topic, payload) {
        await Promise.all([local.publish(topic, payload), sendOrOwe({ from: self, topic, payload })]);
      },
      subscribe: local.subscribe,
      onGap: local.onGap,
    },
    async close() {
      closing.abort();
      await listener?.end({ timeout: 0 });
    },
  };
}
