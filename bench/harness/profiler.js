// Loaded into the gateway before its own code. One SIGUSR2 starts the profiler, and the next writes the profile.
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";

const session = new Session();
session.connect();

process.once("SIGUSR2", async () => {
  process.once("SIGUSR2", async () => {
    const { profile } = await session.post("Profiler.stop");
    writeFileSync(process.env.BENCH_PROFILE, JSON.stringify(profile));
    console.log("profile written");
  });
  await session.post("Profiler.enable");
  await session.post("Profiler.setSamplingInterval", { interval: 500 });
  await session.post("Profiler.start");
  console.log("profiling");
});
