import { inline, parseSlackLink } from "@belay/markdown";
import { daysOf } from "./day.ts";
import { afterDuration } from "./duration.ts";
import { DAY, SECOND } from "./durations.ts";
import { takeTimeOfDay } from "./time-of-day.ts";
import { firstMomentOf, momentsOf, wallTime } from "./wall-clock.ts";

export interface TimeOptions {
  now: number;
  timeZone: string;
  /** Where a bare duration, weekday or time of day lies. */
  direction: "past" | "future";
  /** Which end of a whole day is meant. */
  edge?: "start" | "end";
}

/** `ts` is set when the input named a message, and is exact where `ms` is rounded down. */
export type ParsedTime = { ms: number; ts?: string } | { problem: string };

const MAX_LENGTH = 100;
const LAST_TIME = Date.UTC(2200, 0);
const EXAMPLES = {
  past: '"2h", "3 days ago", "yesterday", "monday", "2027-01-31 09:00" or a ts',
  future: '"in 2h", "tomorrow 9am", "monday 14:30" or "2027-01-31 09:00"',
};

/** Reads a time as people type it. What is ambiguous or only partly understood is a problem, never a guess. */
export function parseTime(text: string, options: TimeOptions): ParsedTime {
  const typed = parseSlackLink(text)?.ts ?? text.replace(/[\s,]+/g, " ").trim();
  const parsed = typed.length <= MAX_LENGTH ? read(typed.toLowerCase(), options) : undefined;
  if (parsed && "ms" in parsed && parsed.ms >= 0 && parsed.ms < LAST_TIME) return parsed;

  let problem = `is not a time that Belay understands. Try ${EXAMPLES[options.direction]}.`;
  if (parsed) problem = "problem" in parsed ? parsed.problem : "is out of range. Give a time between 1970 and 2199.";
  return { problem: `${JSON.stringify(inline(typed.slice(0, MAX_LENGTH)))} ${problem}` };
}

function read(text: string, options: TimeOptions): ParsedTime | undefined {
  const [, seconds, fraction] = /^(\d{9,10})\.(\d{1,6})$/.exec(text) ?? /^p?(\d{10})(\d{6})$/.exec(text) ?? [];
  if (seconds && fraction) {
    const micros = fraction.padEnd(6, "0");
    return { ms: Number(seconds) * SECOND + Number(micros.slice(0, 3)), ts: `${seconds}.${micros}` };
  }
  if (/^(?:0|\d{9,10})$/.test(text)) return { ms: Number(text) * SECOND };
  if (/^\d{12,13}$/.test(text)) return { ms: Number(text) };
  if (text === "now") return { ms: options.now };
  if (/^(?:last|this|next) (?:week|month|year)$/.test(text)) {
    return { problem: 'has no single start. Give a length such as "7d", a weekday or a date.' };
  }
  const ms = afterDuration(text, options.now, options.timeZone, options.direction === "past" ? -1 : 1);
  return ms === undefined ? dayAndTime(text, options) : { ms };
}

function dayAndTime(text: string, { now, timeZone, direction, edge }: TimeOptions): ParsedTime | undefined {
  const time = takeTimeOfDay(text);
  if (!time && /(?:\bat|day|tomorrow) \d\d?$|\b(?:morning|afternoon|evening|(?:to|mid)?night)$/.test(text)) {
    return { problem: 'needs an exact time of day, such as "9am" or "21:00".' };
  }
  if (time && Number.isNaN(time.ms)) return { problem: 'has a time that no clock shows. Write "9:30pm" or "21:30".' };

  const zone = time?.zone ?? timeZone;
  const wallNow = wallTime(now, zone);
  const today = Math.floor(wallNow / DAY) * DAY;
  const days = time?.rest === "" ? [today - DAY, today, today + DAY] : daysOf(time?.rest ?? text, today);
  if (!Array.isArray(days)) return days;

  // "Until 5pm" means today's even at noon, so an end counts as past once its day has begun.
  const isPast = (day: number): boolean => day + (time && edge !== "end" ? time.ms : 0) <= wallNow;
  const isAhead = (day: number): boolean => day + (time ? time.ms : DAY) > wallNow;
  const day = (direction === "past" ? days.findLast(isPast) : days.find(isAhead)) ?? days[0];
  if (day === undefined) return undefined;

  if (!time) {
    if (edge === "end") return { ms: firstMomentOf(day + DAY, zone) - 1 };
    if (edge || direction === "past") return { ms: firstMomentOf(day, zone) };
    return { problem: `is a whole day. Add a time of day, as in "${text} 9am".` };
  }
  const [ms, again] = momentsOf(day + time.ms, zone);
  if (ms === undefined) return { problem: `does not occur in ${zone}: the clocks skip it. Give another time.` };
  if (again === undefined) return { ms };
  const both = [ms, again].map((each) => new Date(each).toISOString()).join(" or ");
  return { problem: `occurs twice in ${zone}, as the clocks go back. Give ${both}.` };
}
