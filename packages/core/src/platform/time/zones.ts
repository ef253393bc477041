import { HOUR, MINUTE } from "./durations.ts";
import type { Zone } from "./wall-clock.ts";

export interface NamedZone {
  zone: Zone;
  /** Which of the two is meant where the clocks show a time twice. */
  season?: "daylight" | "standard";
}

/**
 * People write EST all year for New York's clocks, so a name stands for a place and not for an offset. A row's later
 * zones keep no summer time, and are meant only by someone who lives there.
 */
const PLACES: [names: string, standard: string, daylight: string, zones: string[]][] = [
  ["pt,pacific", "pst", "pdt", ["America/Los_Angeles"]],
  ["mt,mountain", "mst", "mdt", ["America/Denver", "America/Phoenix"]],
  ["ct,central", "", "cdt", ["America/Chicago"]],
  ["et,eastern", "est", "edt", ["America/New_York", "America/Panama", "America/Jamaica", "America/Cancun"]],
  ["central european", "cet", "cest", ["Europe/Berlin", "Africa/Algiers", "Africa/Tunis"]],
  ["eastern european", "eet", "eest", ["Europe/Athens"]],
  ["aet", "aest", "aedt", ["Australia/Sydney", "Australia/Brisbane"]],
  ["nzt", "nzst", "nzdt", ["Pacific/Auckland"]],
  ["uk", "", "", ["Europe/London"]],
  ["india", "", "", ["Asia/Kolkata"]],
  ["japan", "jst", "", ["Asia/Tokyo"]],
  ["korea", "kst", "", ["Asia/Seoul"]],
  ["china,beijing", "", "", ["Asia/Shanghai"]],
  ["sgt", "", "", ["Asia/Singapore"]],
  ["hkt", "", "", ["Asia/Hong_Kong"]],
];
const AMBIGUOUS = new Map([
  ["cst", "America/Chicago, Asia/Shanghai or America/Havana"],
  ["ist", "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem"],
  ["bst", "Europe/London or Asia/Dhaka"],
]);
const AREAS = ["Europe", "America", "Asia", "Australia", "Africa", "Pacific"];
const OFFSET = /^ ?(?:(?:utc|gmt) ?)?([+-])(\d{1,2}):?(\d\d)?(?= |$)/;
const IN_WORDS = /^ ([a-z]+(?: [a-z]+){0,2}?)(?: standard| daylight| summer)? time(?= |$)/;
const ONE_WORD = /^ ?([a-z]+(?:\/[\w+-]+)*)(?= |$)/;

/** The zone that the text starts with, and how much of the text names it. `own` is the writer's zone. */
export function takeZone(text: string, own: string): [NamedZone | { problem: string }, number] | undefined {
  const [offset, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  if (offset) {
    if (Number(hours) > 14 || Number(minutes) > 59) return undefined;
    return [{ zone: (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE) }, offset.length];
  }
  const [phrase, place] = IN_WORDS.exec(text) ?? [];
  const inWords = place && (zoneNamed(place, own) ?? cityZone(place));
  if (phrase && inWords) return [inWords, phrase.length];

  const [word = "", name = ""] = ONE_WORD.exec(text) ?? [];
  const zone = name && zoneNamed(name, own);
  return zone ? [zone, word.length] : undefined;
}

function zoneNamed(name: string, own: string): NamedZone | { problem: string } | undefined {
  if (name.includes("/")) return ianaZone(name);
  if (name === "z" || name === "utc" || name === "gmt") return { zone: 0 };
  if (name === "my" || name === "local") return { zone: own };
  const choices = AMBIGUOUS.get(name);
  if (choices) return { problem: `could be in ${choices}. Write one of those in place of ${name.toUpperCase()}.` };
  for (const [names, standard, daylight, zones] of PLACES) {
    const season = name === standard ? "standard" : name === daylight ? "daylight" : undefined;
    if (!season && !names.split(",").includes(name)) continue;
    return { zone: season !== "daylight" && zones.includes(own) ? own : (zones[0] as string), season };
  }
  return undefined;
}

function cityZone(city: string): NamedZone | undefined {
  for (const area of AREAS) {
    const zone = ianaZone(`${area}/${city.replaceAll(" ", "_")}`);
    if (zone) return zone;
  }
  return undefined;
}

function ianaZone(timeZone: string): NamedZone | undefined {
  try {
    return { zone: new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone };
  } catch {
    return undefined;
  }
}
