import type { OtlpSettings } from "./otlp.ts";
import type { Sink } from "./records.ts";

export type StreamTarget = { to: "stdout" } | ({ to: "otlp" } & OtlpSettings);

const stdoutSink: Sink = (records) =>
  new Promise((resolve, reject) => {
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    process.stdout.write(lines, (error) => (error ? reject(error) : resolve(undefined)));
  });

export async function openSink(target: StreamTarget): Promise<Sink> {
  return target.to === "stdout" ? stdoutSink : (await import("./otlp.ts")).otlpSink(target);
}
