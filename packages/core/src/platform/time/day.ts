import { strict } from "chrono-node/en";
import { DAY } from "./durations.ts";
import { isoDay } from "./wall-clock.ts";

/** The days that the text may mean, as wall times of midnight, earliest first. "Monday" and "Jan 5" recur. */
type Days = number[] | { problem: string } | undefined;

const NAMED = new Map(Object.entries({ yesterday: -1, today: 0, tomorrow: 1 }));
const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];
const LEAP_YEAR = 2024;
const NO_SUCH_DATE = { problem: "is not a date in the calendar. Check the day and the month." };

const weekdayOf = (wall: number): number => new Date(wall).getUTCDay();

export function daysOf(input: string, today: number): Days {
  const text = input.replace(/^on /, "");
  const shift = NAMED.get(text);
  if (shift !== undefined) return [today + shift * DAY];

  const [, which, first = "", rest] = /^(?:(last|next|this) )?([a-z]{3,})\.?(?: (.+))?$/.exec(text) ?? [];
  const weekday = first ? WEEKDAYS.findIndex((name) => name.startsWith(first)) : -1;
  if (weekday < 0) return dates(text, today);
  if (!rest) return weekdays(weekday, which, today);

  const days = dates(rest, today);
  if (!Array.isArray(days)) return days;
  const near = days.length === 1 ? days : days.filter((day) => Math.abs(day - today) < 366 * DAY);
  const matching = near.filter((day) => weekdayOf(day) === weekday);
  return matching.length > 0
    ? matching
    : { problem: "names a weekday that the date does not fall on. Give one of them." };
}

function weekdays(weekday: number, which: string | undefined, today: number): Days {
  const ahead = (weekday - weekdayOf(today) + 7) % 7;
  const coming = today + ahead * DAY;
  const week = 7 * DAY;
  if (which === "last") return [coming - week];
  if (which !== "next") return [coming - week, coming, coming + week];
  if (ahead === 0) return [coming + week];
  // While this week's Friday is still to come, people disagree about which "next Friday" is.
  const inThisWeek = ((weekdayOf(today) + 6) % 7) + ahead < 7;
  return inThisWeek ? { problem: `could be ${isoDay(coming)} or ${isoDay(coming + week)}. Give the date.` } : [coming];
}

function dates(text: string, today: number): Days {
  const iso = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(20\d\d)(\d\d)(\d\d)$/.exec(text);
  if (iso) return calendar(Number(iso[1]), Number(iso[2]), Number(iso[3]), today);

  const numeric = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text) ?? /^(\d\d?)\/(\d\d?)$/.exec(text);
  if (numeric) {
    const [low = 0, high = 0] = [Number(numeric[1]), Number(numeric[2])].sort((a, b) => a - b);
    if (high > 12 || low === high) return calendar(numeric[3] ? Number(numeric[3]) : undefined, low, high, today);
    return { problem: "could be day first or month first. Write the year first, as in 2027-01-31." };
  }

  if (!/[a-z]{3}/.test(text)) return undefined;
  const hasYear = /\d{4}/.test(text);
  const dated = `${text.replace(/^the /, "")}${hasYear ? "" : ` ${LEAP_YEAR}`}`;
  const [found] = strict.parse(dated);
  if (found?.text !== dated || found.end || found.start.isCertain("hour")) return undefined;
  const [year, month, day] = (["year", "month", "day"] as const).map(
    (part) => found.start.isCertain(part) && found.start.get(part),
  );
  return year && month && day ? calendar(hasYear ? year : undefined, month, day, today) : undefined;
}

function calendar(year: number | undefined, month: number, day: number, today: number): Days {
  const thisYear = new Date(today).getUTCFullYear();
  // Four years either way, so that 29 February is found.
  const years = year === undefined ? Array.from({ length: 9 }, (_, index) => thisYear - 4 + index) : [year];
  const days = years
    .filter((each) => each >= 100)
    .map((each) => new Date(Date.UTC(each, month - 1, day)))
    .filter((date) => date.getUTCMonth() === month - 1 && date.getUTCDate() === day);
  return days.length > 0 ? days.map(Number) : NO_SUCH_DATE;
}
