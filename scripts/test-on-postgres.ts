// Runs the tests on a throwaway PostgreSQL. Arguments go to Vitest.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres } from "../tests/support/postgres.ts";

const server = await startPostgres({ durable: false });
// Ctrl-C ends Vitest, and this process stays to clear up.
process.on("SIGINT", () => {});
const env = { ...process.env, TEST_DATABASE_URL: server.url };
const vitest = spawn("vitest", ["run", ...process.argv.slice(2)], { env, stdio: "inherit" });
const [code] = await once(vitest, "exit").finally(server.close);
process.exitCode = code ?? 1;
