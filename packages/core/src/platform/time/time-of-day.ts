import { HOUR, MINUTE, SECOND } from "./durations.ts";
import { type NamedZone, takeZone } from "./zones.ts";

const CLOCK =
  /(?:^|\bat | |(?<=\d)t)(\d{1,2})(?=:\d\d| ?[ap]\.?m\b)(?::(\d\d)(?::(\d\d(?:\.\d+)?))?)?(?: ?([ap])\.?m\b\.?)?/;
const PART = /(?:^| )(?:(this|last|in the|at) )?(morning|afternoon|evening|night|tonight)(?= |$)/;
/** The widest that each is meant, in hours from the day's start. */
const PARTS: Record<string, [number, number]> = {
  morning: [0, 12],
  afternoon: [12, 18],
  evening: [16, 24],
  night: [17, 30],
  tonight: [17, 30],
};

/** From and to, in milliseconds since midnight. A night ends on the next day. */
export type PartOfDay = [number, number];

/** Finds "morning", "tonight" or "last night". The rest names the day, and has any hour as a clock time. */
export function takePartOfDay(text: string): { part?: PartOfDay; rest: string } {
  const [found = "", which, name = ""] = PART.exec(text) ?? [];
  const hours = PARTS[name];
  if (!hours) return { rest: text };
  const day = which === "last" ? " yesterday" : which === "this" || name === "tonight" ? " today" : "";
  const rest = text.replace(found, day).replace(/\bat (\d\d?)(?= |$)(?! [ap]\.?m\b)/, "at $1:00");
  return { part: [hours[0] * HOUR, hours[1] * HOUR], rest: rest.trim() };
}

export interface TimeOfDay extends Partial<NamedZone> {
  /** Since midnight. */
  ms: number;
  /** The text without the time and its zone. */
  rest: string;
}

/** Finds "9am", "9.30 pm", "21:30", "noon" or the time of an ISO string, and any zone after it. */
export function takeTimeOfDay(
  input: string,
  ownZone: string,
  part?: PartOfDay,
): TimeOfDay | { problem: string } | undefined {
  const text = input
    .replace(/\b(?:noon|midday)\b/, "12:00pm")
    .replace(/(?<![\d:.])(\d\d?)\.(?=\d\d ?[ap]\.?m\b)/, "$1:");
  const clock = CLOCK.exec(text);
  if (!clock) return undefined;
  const [hour = 0, minute = 0, second = 0] = clock.slice(1, 4).map((digits) => Number(digits ?? 0));
  const half = clock[4];
  if (minute >= 60 || second >= 60 || (half ? hour < 1 || hour > 12 : hour >= 24)) {
    return { problem: 'has a time that no clock shows. Write "9:30pm" or "21:30".' };
  }
  const hours = half ? (hour % 12) + (half === "p" ? 12 : 0) : hour;
  const shown = hours * HOUR + minute * MINUTE + Math.floor(second * SECOND + 1e-6);
  // "Tonight at 8:30" is in the evening, and "tonight at 1am" is on the next day.
  const readings = (half || hour > 12 ? [0, 24] : [0, 12, 24]).map((later) => shown + later * HOUR);
  const ms = part ? readings.find((each) => each >= part[0] && each <= part[1]) : shown;
  if (ms === undefined) return { problem: "has a time outside that part of the day. Give one of them." };

  const after = text.slice(clock.index + clock[0].length);
  const [zone, length = 0] = takeZone(after, ownZone) ?? [];
  if (zone && "problem" in zone) return zone;
  return { ms, ...zone, rest: `${text.slice(0, clock.index)}${after.slice(length)}`.replace(/ at$/, "").trim() };
}
