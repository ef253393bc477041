// Runs the quick suite on a throwaway PostgreSQL. Arguments go to Vitest, and `--project e2e` chooses the other suite.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres } from "../tests/support/postgres.ts";

const server = await startPostgres({ durable: false });
// Ctrl-C ends Vitest, and this process stays to clear up.
process.on("SIGINT", () => {});
const env = { ...process.env, TEST_DATABASE_URL: server.url };
const args = process.argv.slice(2);
const suite = args.some((arg) => arg.startsWith("--project")) ? [] : ["--project", "quick"];
const vitest = spawn("vitest", ["run", ...suite, ...args], { env, stdio: "inherit" });
const [code] = await once(vitest, "exit").finally(server.close);
process.exitCode = code ?? 1;
