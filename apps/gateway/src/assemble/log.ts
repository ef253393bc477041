import { destination, type Logger, pino, stdTimeFunctions } from "pino";

/** JSON lines on standard error, which leaves standard output to what a command prints. */
export function createLog(level: string): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, formatters, timestamp: stdTimeFunctions.isoTime }, destination(2));
}
