import { readPlain } from "./formats/plain.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { ParserProcess } from "./process/parser-process.ts";
import { Slots } from "./process/slots.ts";
import type { Content, Source } from "./types.ts";

const IDLE_MS = 30_000;

interface Idle {
  owner: string;
  parser: ParserProcess;
  timer: NodeJS.Timeout;
}

export interface FileReader {
  /** Fails with a `FileError`. Owners share the slots fairly, and never a process. */
  read(owner: string, source: Source): Promise<Content>;
}

/** The caps on unpacked size, nesting and images are fixed. */
export function createFileReader(
  changed: Partial<Omit<Limits, "unpackedMb" | "nesting" | "imageMb">> = {},
): FileReader {
  const limits = { ...LIMITS, ...changed };
  const slots = new Slots(limits);
  /** Processes whose libraries are loaded, oldest first. */
  const idle = new Set<Idle>();

  function take(entry: Idle): ParserProcess {
    clearTimeout(entry.timer);
    idle.delete(entry);
    return entry.parser;
  }

  function keep(owner: string, parser: ParserProcess): void {
    const entry: Idle = { owner, parser, timer: setTimeout(() => take(entry).end(), IDLE_MS).unref() };
    idle.add(entry);
    const [oldest] = idle;
    if (oldest && idle.size > limits.slotsPerOwner) take(oldest).end();
  }

  async function parseApart(owner: string, source: Source): Promise<Content> {
    const ready = [...idle].find((entry) => entry.owner === owner && entry.parser.reusable);
    const parser = ready ? take(ready) : new ParserProcess(limits);
    try {
      return await parser.read(source);
    } finally {
      if (parser.reusable) keep(owner, parser);
      else parser.end();
    }
  }

  return { read: async (owner, source) => readPlain(source) ?? slots.run(owner, () => parseApart(owner, source)) };
}
