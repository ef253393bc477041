import { DAY } from "./durations.ts";

/** A run of whole days, as wall times: the midnight that starts it and the one that ends it. */
export type Period = [start: number, end: number];

const MONTHS = "january february march april may june july august september october november december".split(" ");
const SHIFTS: Record<string, number> = { last: -1, this: 0, next: 1 };
const WEEK = 7 * DAY;

const months = (year: number, month: number, count = 1): Period => [
  Date.UTC(year, month),
  Date.UTC(year, month + count),
];

/** A year, and the four either way so that 29 February is among them. */
export const yearsAround = (day: number): number[] =>
  Array.from({ length: 9 }, (_, index) => new Date(day).getUTCFullYear() - 4 + index);

/** The months that "December", "Dec 2026" or "2026-12" may mean, earliest first. */
export function monthsOf(text: string, today: number): Period[] | undefined {
  const [, isoYear, number] = /^([12]\d{3})[-/](0?[1-9]|1[0-2])$/.exec(text) ?? [];
  if (isoYear) return [months(Number(isoYear), Number(number) - 1)];
  const [, name, year] = /^(?:in )?([a-z]{3,9})\.?(?: ([12]\d{3}))?$/.exec(text) ?? [];
  const month = name ? MONTHS.findIndex((each) => each.startsWith(name)) : -1;
  if (month < 0) return undefined;
  return (year ? [Number(year)] : yearsAround(today)).map((each) => months(each, month));
}

/** All that "this week" or "last month" could mean. A week starts on Sunday for some and on Monday for others. */
export function relativePeriod(text: string, today: number): Period | undefined {
  const [, which = "", unit] = /^(last|this|next) (week|month|year)$/.exec(text) ?? [];
  const shift = SHIFTS[which];
  if (shift === undefined) return undefined;
  const date = new Date(today);
  if (unit === "year") return months(date.getUTCFullYear() + shift, 0, 12);
  if (unit === "month") return months(date.getUTCFullYear(), date.getUTCMonth() + shift);
  const starts = [date.getUTCDay(), (date.getUTCDay() + 6) % 7].map((days) => today - days * DAY + shift * WEEK);
  return [Math.min(...starts), Math.max(...starts) + WEEK];
}
