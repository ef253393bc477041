import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { until } from "../support/waiting.ts";

const MODULES = fileURLToPath(new URL("node_modules/", import.meta.url));
const run = promisify(execFile);

/** A member's computer: a throwaway home, a project named "shop", and terminals in tmux. */
export async function startLaptop(settings: Record<string, string>) {
  if (
    Object.values(networkInterfaces())
      .flat()
      .some(({ internal }) => !internal)
  )
    throw new Error("These tests must have no network but loopback. Run them with `npm run test:clients`.");
  // Codex refuses a home in the temporary folder.
  const [home, scratch] = await Promise.all([mkdtemp(join(MODULES, ".home-")), mkdtemp(join(tmpdir(), "belay-"))]);
  const project = join(scratch, "shop");
  await mkdir(project);
  // The packages' install scripts are not run, so Claude Code is taken from its package for this platform.
  const claude = join(MODULES, `@anthropic-ai/claude-code-linux-${process.arch}`);
  const PATH = [claude, join(MODULES, ".bin"), process.env.PATH].join(":");
  const env = { PATH, HOME: home, SHELL: "/bin/sh", LANG: "C.UTF-8", DO_NOT_TRACK: "1", ...settings };
  const tmux = async (...args: string[]) =>
    (await run("tmux", ["-S", join(scratch, "tmux"), "-f", "/dev/null", ...args], { env, cwd: project })).stdout;
  await tmux("new-session", "-d", "-s", "idle", ";", "set", "-g", "remain-on-exit", "on");
  const screens = [];
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") for (const screen of screens) console.error(await screen());
    await tmux("kill-server");
    for (const folder of [home, scratch]) await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  });

  return {
    home,
    project,
    shell: (line: string) => run("sh", ["-c", `exec </dev/null; ${line}`], { env, cwd: project }),
    async terminal(line: string) {
      const name = `t${screens.length}`;
      await tmux("new-session", "-d", "-s", name, "-x", "160", "-y", "60", line);
      const screen = async () =>
        (await tmux("capture-pane", "-p", "-J", "-S", "-", "-t", name)).replace(/\s+\n/g, "\n");
      screens.push(screen);
      const shows = (pattern: RegExp) => until(async () => pattern.exec(await screen()), 60_000);
      // Both clients ignore a key that comes just as a dialog opens, and take an Enter right after text for a paste.
      const press = (...keys: string[]) => sleep(1000).then(() => tmux("send-keys", "-t", name, ...keys));
      return {
        screen,
        shows,
        press,
        async enter(text: string) {
          await press("-l", text);
          await press("Enter");
        },
      };
    },
  };
}
