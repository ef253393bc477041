const DAY = 86_400_000;
const LAST_TIME = Date.UTC(9999, 0);
const MAX_ZONES = 128;
const MAX_DAYS = 512;

interface Zone {
  name: string;
  format: Intl.DateTimeFormat;
  /** The offset at the start of each UTC day. */
  offsets: Map<number, number>;
}

// Asking Intl costs as much as rendering several messages, so its answers are remembered.
const zones = new Map<string, Zone>();

function zoneOf(timeZone: string): Zone {
  let zone = zones.get(timeZone);
  if (!zone) {
    if (zones.size >= MAX_ZONES) zones.clear();
    try {
      const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
      zone = { name: timeZone, format, offsets: new Map() };
    } catch {
      zone = zoneOf("UTC");
    }
    zones.set(timeZone, zone);
  }
  return zone;
}

function askOffset(zone: Zone, ms: number): number {
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(zone.format.format(ms)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

function offsetOfDay(zone: Zone, day: number): number {
  let offset = zone.offsets.get(day);
  if (offset === undefined) {
    if (zone.offsets.size >= MAX_DAYS) zone.offsets.clear();
    offset = askOffset(zone, day * DAY);
    zone.offsets.set(day, offset);
  }
  return offset;
}

/** How many milliseconds the zone's clocks are ahead of UTC at that moment. */
export function offsetAt(ms: number, timeZone: string): number {
  const zone = zoneOf(timeZone);
  const day = Math.floor(ms / DAY);
  const offset = offsetOfDay(zone, day);
  return offset === offsetOfDay(zone, day + 1) ? offset : askOffset(zone, ms);
}

/** The zone that times are really shown in: UTC, where this runtime does not know the one asked for. */
export const zoneName = (timeZone: string): string => zoneOf(timeZone).name;

export const isTime = (ms: number): boolean => ms >= 0 && ms < LAST_TIME;

/** "2027-01-01 09:00" */
export function formatTime(ms: number, timeZone: string): string {
  if (!isTime(ms)) return "an unknown time";
  return new Date(ms + offsetAt(ms, timeZone)).toISOString().slice(0, 16).replace("T", " ");
}
