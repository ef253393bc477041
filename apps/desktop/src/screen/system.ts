import { execFile } from "node:child_process";
import { readlink } from "node:fs/promises";
import { basename } from "node:path";
import { promisify } from "node:util";
import xa11y, { type Element } from "@crowecawcaw/xa11y";
import { Refusal } from "../refusal.ts";

/** Runs one of the system's own query programs, never through a shell. */
export async function runCommand(program: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { timeout: 10_000, windowsHide: true })).stdout;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    throw new Refusal(`${program} is not installed. On Debian and Ubuntu: sudo apt install x11-utils xclip xsel`);
  }
}

async function executableOf(pid: number): Promise<string> {
  if (process.platform === "linux") return (await readlink(`/proc/${pid}/exe`)).replace(/ \(deleted\)$/, "");
  if (process.platform === "darwin") return (await runCommand("ps", "-o", "comm=", "-p", String(pid))).trim();
  return (await runCommand("tasklist", "/FI", `PID eq ${pid}`, "/FO", "CSV", "/NH")).split('"')[1] ?? "";
}

/** Checks the executable, since any program can give itself Slack's accessible name. */
export async function isSlack(pid: number | null): Promise<boolean> {
  return pid !== null && /^slack(\.exe)?$/i.test(basename(await executableOf(pid).catch(() => "")));
}

/** Returns a test of whether keys would go to one window now. On X11 the tree does not know, so X is queried. */
export function createFocusCheck(): (window: Element) => Promise<boolean> {
  let knownId: number | undefined;
  return async (window) => {
    if (process.platform !== "linux") {
      const front = await xa11y.App.foreground({ timeout: 0 }).catch(() => undefined);
      return front?.pid === window.pid && window.active;
    }
    const id = Number(/0x[\da-f]+/.exec(await runCommand("xprop", "-root", "_NET_ACTIVE_WINDOW"))?.[0]);
    // X learns of a new title later than the tree does, so titles serve only to pair the two the first time.
    if (id && knownId === undefined && (await isSameWindow(id, window))) knownId = id;
    return id === knownId;
  };
}

async function isSameWindow(id: number, window: Element): Promise<boolean> {
  // As bytes, because xprop's own rendering of a title depends on the locale.
  const query = ["-notype", "-f", "_NET_WM_NAME", "8c", "_NET_WM_NAME", "_NET_WM_PID"];
  const facts = await runCommand("xprop", "-id", String(id), ...query).catch(() => "");
  const title = Buffer.from(/NAME = (.*)/.exec(facts)?.[1]?.split(",").map(Number) ?? []).toString();
  return Number(/PID = (\d+)/.exec(facts)?.[1]) === window.pid && title === window.name;
}

export function howToEnable(): string {
  if (process.platform === "darwin") {
    return [
      "Allow the editor that runs belay-desktop under System Settings > Privacy & Security > Accessibility,",
      "and under Screen Recording. Then quit Slack and run: open -a Slack --args --force-renderer-accessibility",
    ].join(" ");
  }
  if (process.platform === "win32") {
    return "Start Slack. If its tree stays empty, quit it and run: slack.exe --force-renderer-accessibility";
  }
  const launch = "ACCESSIBILITY_ENABLED=1 slack --force-renderer-accessibility";
  const stripped = "DISPLAY is not set: have the editor pass on DISPLAY, XAUTHORITY and DBUS_SESSION_BUS_ADDRESS. ";
  return `${process.env.DISPLAY ? "" : stripped}In an X11 session with at-spi2-core, quit Slack and run: ${launch}`;
}
