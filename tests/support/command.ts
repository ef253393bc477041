import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT } from "./database.ts";
import { until } from "./waiting.ts";

type Env = Record<string, string | undefined>;

/** A child process that has only the environment given, so that none of the developer's settings reach it. */
export function startProgram([program, ...args]: string[], options: { env?: Env; cwd?: string; input?: string } = {}) {
  const env = { PATH: process.env.PATH, ...options.env };
  const child = spawn(program as string, args, { env, cwd: options.cwd });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(options.input);
  let over = false;
  const ended = once(child, "close").then(([code]) => {
    over = true;
    return { code: code as number | null, ...output };
  });
  return {
    pid: child.pid as number,
    output,
    ended,
    /** Waits for standard output to match. */
    async printed(pattern: RegExp) {
      await until(() => over || pattern.test(output.stdout), 90_000);
      const match = pattern.exec(output.stdout);
      if (!match) throw new Error(`It ended without printing ${pattern}:\n${output.stdout}${output.stderr}`);
      return match;
    },
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return ended;
    },
  };
}

let building: Promise<unknown> | undefined;

/** How to run the built command. It is built afresh once in each process, so it is never behind the source. */
export async function belayCommand(): Promise<string[]> {
  building ??= import("../../scripts/build.js").then(({ buildCommand }) => buildCommand());
  await building;
  return [process.execPath, join(ROOT, "dist/belay.js")];
}

/** The same for a process that does little: optimising the embedded database's WebAssembly would double its CPU. */
async function briefCommand(): Promise<string[]> {
  const [node = "", ...rest] = await belayCommand();
  return [node, "--no-wasm-tier-up", "--no-wasm-dynamic-tiering", ...rest];
}

/** The settings without which the built command would reach real Slack, or the developer's own data. */
type SafeEnv = Env & { BELAY_SLACK_URL: string; BELAY_DATA_DIR: string };

/** Runs the built command to its end. */
export async function runBelay(args: string[], env: SafeEnv, input?: string) {
  const result = await startProgram([...(await briefCommand()), ...args], { env: { PORT: "0", ...env }, input }).ended;
  return { ...result, json: () => JSON.parse(result.stdout) };
}

/** Starts `belay serve` on a free port, and waits until it is ready. `address` reaches it whatever BELAY_URL is. */
export async function serveBelay(env: SafeEnv) {
  const program = startProgram([...(await briefCommand()), "serve", "--json"], { env: { PORT: "0", ...env } });
  const shown: { url: string; port: number; setup?: string } = JSON.parse((await program.printed(/^\{.*^\}/ms))[0]);
  return { ...program, ...shown, address: `http://127.0.0.1:${shown.port}` };
}
