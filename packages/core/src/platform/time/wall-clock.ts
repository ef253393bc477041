// A wall time is what a zone's clocks show, held as the UTC time with the same digits.
import { offsetAt } from "@belay/markdown";
import { DAY } from "./durations.ts";

/** An IANA name, or a fixed offset from UTC in milliseconds. */
export type Zone = string | number;

const offsetIn = (zone: Zone, ms: number): number => (typeof zone === "number" ? zone : offsetAt(ms, zone));

export const wallTime = (ms: number, zone: Zone): number => ms + offsetIn(zone, ms);

/** When the clocks show that time, earliest first: never if they skip it, twice if they go back over it. */
export function momentsOf(wall: number, zone: Zone): number[] {
  const candidates = new Set([wall - offsetIn(zone, wall - DAY), wall - offsetIn(zone, wall + DAY)]);
  return [...candidates].filter((ms) => wallTime(ms, zone) === wall);
}

/** The first such moment. A time that the clocks skip moves on by as much as they do. */
export const firstMomentOf = (wall: number, zone: Zone): number =>
  momentsOf(wall, zone)[0] ?? wall - offsetIn(zone, wall - DAY);

export const isoDay = (wall: number): string => new Date(wall).toISOString().slice(0, 10);
