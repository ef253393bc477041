import { HOUR, MINUTE, SECOND } from "./durations.ts";
import type { Zone } from "./wall-clock.ts";

const CLOCK =
  /(?:^|\bat | |(?<=\d)t)(\d{1,2})(?=:\d\d| ?[ap]\.?m\b)(?::(\d\d)(?::(\d\d(?:\.\d+)?))?)?(?: ?([ap])\.?m\b\.?)?/;
const OFFSET = /^ ?(?:utc|gmt)? ?([+-])(\d{1,2}):?(\d\d)?(?= |$)/;
const ZONE_NAME = /^ ?([a-z]+(?:\/[\w+-]+)*)(?= |$)/;
/** Abbreviations with one meaning. IST, CST and BST each have several. */
const ZONES = new Map<string, Zone>([
  ...Object.entries({ z: 0, utc: 0, gmt: 0, pst: -8, pdt: -7, mdt: -6, est: -5, edt: -4, cet: 1, cest: 2, jst: 9 }).map(
    ([name, hours]): [string, Zone] => [name, hours * HOUR],
  ),
  ["pt", "America/Los_Angeles"],
  ["mt", "America/Denver"],
  ["ct", "America/Chicago"],
  ["et", "America/New_York"],
]);

export interface TimeOfDay {
  /** Since midnight. NaN for a time that no clock shows, such as 25:00. */
  ms: number;
  zone?: Zone;
  /** The text without the time and its zone. */
  rest: string;
}

/** Finds "9am", "9:30 pm", "21:30", "noon" or the time of an ISO string, and any zone after it. */
export function takeTimeOfDay(input: string): TimeOfDay | undefined {
  const text = input.replace(/\b(?:noon|midday)\b/, "12:00");
  const clock = CLOCK.exec(text);
  if (!clock) return undefined;
  const [hour = 0, minute = 0, second = 0] = clock.slice(1, 4).map((digits) => Number(digits ?? 0));
  const half = clock[4];
  const valid = minute < 60 && second < 60 && (half ? hour >= 1 && hour <= 12 : hour < 24);
  const hours = half ? (hour % 12) + (half === "p" ? 12 : 0) : hour;

  const after = text.slice(clock.index + clock[0].length);
  const [zone, length = 0] = takeZone(after) ?? [];
  return {
    ms: valid ? hours * HOUR + minute * MINUTE + Math.floor(second * SECOND + 1e-6) : Number.NaN,
    zone,
    rest: `${text.slice(0, clock.index)}${after.slice(length)}`.replace(/ at$/, "").trim(),
  };
}

function takeZone(text: string): [Zone, number] | undefined {
  const [offset, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  if (offset) {
    if (Number(hours) > 14 || Number(minutes) > 59) return undefined;
    return [(sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE), offset.length];
  }
  const [whole = "", name = ""] = ZONE_NAME.exec(text) ?? [];
  const zone = name.includes("/") ? ianaZone(name) : ZONES.get(name);
  return zone === undefined ? undefined : [zone, whole.length];
}

function ianaZone(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
