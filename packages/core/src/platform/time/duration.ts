import { DAY, HOUR, MINUTE, SECOND } from "./durations.ts";
import { firstMomentOf, wallTime } from "./wall-clock.ts";

const UNITS: [RegExp, "ms" | "days" | "months", number][] = [
  [/^(?:s|secs?|seconds?)$/, "ms", SECOND],
  [/^(?:m|mins?|minutes?)$/, "ms", MINUTE],
  [/^(?:h|hrs?|hours?)$/, "ms", HOUR],
  [/^(?:d|days?)$/, "days", 1],
  [/^(?:w|wks?|weeks?)$/, "days", 7],
  [/^(?:mos?|months?)$/, "months", 1],
  [/^(?:y|yrs?|years?)$/, "months", 12],
];
const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const FRAME = /^(?:(in |\+ ?)|((?:in )?(?:the )?(?:last|past) |- ?))??(\d.*?)(?:( ago)|( from now| later))?$/;
const PART = /(\d+(?:\.\d+)?) ?([a-z]+)(?: and | |$|(?=\d))/gy;

/** "2h", "1h30m", "P7D", "3 days ago", "in an hour". Days and months keep the clock time when the clocks change. */
export function afterDuration(text: string, now: number, zone: string, direction: 1 | -1): number | undefined {
  const [, ahead, behind, amounts, ago, later] = FRAME.exec(inDigits(withoutIso(text))) ?? [];
  if (!amounts || ((ahead || later) && (behind || ago))) return undefined;
  const sign = ahead || later ? 1 : behind || ago ? -1 : direction;

  const total = { ms: 0, days: 0, months: 0 };
  let read = 0;
  for (const [part, amount, name = ""] of amounts.matchAll(PART)) {
    const unit = UNITS.find(([spelling]) => spelling.test(name));
    if (!unit) return undefined;
    total[unit[1]] += sign * Number(amount) * unit[2];
    read += part.length;
  }
  if (read < amounts.length || !Number.isInteger(total.months)) return undefined;
  if (Math.abs(total.days) > 1e5 || Math.abs(total.months) > 3000) return Number.NaN;

  const moved = total.days !== 0 || total.months !== 0;
  const from = moved ? firstMomentOf(addMonths(wallTime(now, zone), total.months) + total.days * DAY, zone) : now;
  return Math.round(from + total.ms);
}

/** In an ISO 8601 duration, M is months before the T and minutes after it. */
function withoutIso(text: string): string {
  const [, date, time = ""] = /^p((?:\d+[ymwd])*)(?:t((?:\d+(?:\.\d+)?[hms])+))?$/.exec(text) ?? [];
  return date === undefined ? text : date.replace("m", "mo") + time;
}

function inDigits(text: string): string {
  return text
    .replace(/\bhalf an hour\b/, "30 min")
    .replace(/^((?:the )?past|last(?= hour| minute)) (?=[a-z]+$)/, "$1 1 ")
    .replace(/\b[a-z]+(?= )/g, (word) => (/^an?$/.test(word) ? "1" : String(NUMBERS.indexOf(word) + 1 || word)));
}

/** A month before 31 March is the last day of February. */
function addMonths(wall: number, months: number): number {
  const date = new Date(wall);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months);
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return date.getTime();
}
