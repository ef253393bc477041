import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, linkSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { servePage } from "./page-server.ts";

const CHROMIUM = "/usr/lib/chromium";
const FLAGS = [
  ...["--force-renderer-accessibility", "--disable-gpu", "--disable-quic", "--no-first-run", "--test-type"],
  ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-extensions"],
  ...[
    "--disable-popup-blocking",
    "--password-store=basic",
    "--window-position=0,0",
    "--window-size=1280,780",
    "--disable-dev-shm-usage",
  ],
  "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
  // The page is our own, and containers and CI hosts often forbid the namespaces that the sandbox needs.
  "--no-sandbox",
];

export function missingPrograms(): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const programs = ["Xvfb", "dbus-daemon", "openbox", "xprop", "xev", "xsel", "xclip"];
  const files = [`${CHROMIUM}/chromium`, "/usr/share/dbus-1/services/org.a11y.Bus.service"];
  return [
    ...programs.filter((program) => !folders.some((folder) => existsSync(join(folder, program)))),
    ...files.filter((file) => !existsSync(file)),
  ];
}

export async function until(what: string, holds: () => unknown): Promise<void> {
  const deadline = Date.now() + 50_000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await sleep(40);
  }
}

/** Chromium under the name `slack`. The companion looks at the executable, so a symbolic link would not do. */
function chromiumNamedSlack(home: string): string {
  for (const file of readdirSync(CHROMIUM)) symlinkSync(join(CHROMIUM, file), join(home, file));
  try {
    linkSync(`${CHROMIUM}/chromium`, join(home, "slack"));
  } catch {
    copyFileSync(`${CHROMIUM}/chromium`, join(home, "slack"));
  }
  return join(home, "slack");
}

/** A private X server, session bus and window manager, with a Chromium window that stands for Slack. */
export async function startDisplay() {
  const home = mkdtempSync(join(tmpdir(), "belay-desktop-"));
  const env: Record<string, string> = {
    ...{ PATH: process.env.PATH ?? "", HOME: home, XDG_RUNTIME_DIR: home, TMPDIR: home, LANG: "C.UTF-8" },
    ...{ GSETTINGS_BACKEND: "memory", ACCESSIBILITY_ENABLED: "1", DBUS_SYSTEM_BUS_ADDRESS: "disabled:" },
  };
  const page = await servePage();
  const children: ChildProcess[] = [];
  const start = (command: string, args: string[]) => {
    const child = spawn(command, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore", "pipe"] });
    child.stdout?.resume();
    children.unshift(child);
    return child;
  };
  const readFd3 = async (child: ChildProcess) => String(await once(child.stdio[3] as Readable, "data")).trim();
  const exec = async (command: string, ...args: string[]) => (await promisify(execFile)(command, args, { env })).stdout;
  const activeWindow = async () => /0x\w+/.exec(await exec("xprop", "-root", "_NET_ACTIVE_WINDOW"))?.[0] ?? "0x0";
  const activeTitle = async () => exec("xprop", "-id", await activeWindow(), "WM_NAME").catch(() => "");
  const end = async (child: ChildProcess) => {
    if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
    process.kill(-child.pid, "SIGTERM");
    await once(child, "exit");
  };
  const stop = async () => {
    for (const child of children) await end(child);
    page.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };

  try {
    const screen = ["-displayfd", "3", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"];
    env.DISPLAY = `:${await readFd3(start("Xvfb", screen))}`;
    const bus = ["--session", "--nofork", "--print-address=3", `--address=unix:path=${home}/bus`];
    env.DBUS_SESSION_BUS_ADDRESS = await readFd3(start("dbus-daemon", bus));
    start("openbox", []);
    await until("openbox", async () => (await exec("xprop", "-root", "_NET_SUPPORTING_WM_CHECK")).includes("0x"));
    start(chromiumNamedSlack(home), [...FLAGS, `--user-data-dir=${home}/profile`, `--app=${page.url}`]);
    await until("the page", page.connected);
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    env,
    home,
    exec,
    stop,
    run: page.run,
    frozen: page.frozen,
    /** Opens another program's window over the whole screen, with the focus. It logs the input that reaches it. */
    async cover() {
      const events = ["-event", "keyboard", "-event", "button"];
      const child = start("xev", ["-name", "Private notes", "-geometry", "1280x800+0+0", ...events]);
      let log = "";
      child.stdout?.on("data", (chunk) => {
        log += chunk;
      });
      await until("the covering window", async () => (await activeTitle()).includes("Private notes"));
      return { input: () => log.match(/(Key|Button)Press/g) ?? [], close: () => end(child) };
    },
  };
}
