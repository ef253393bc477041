import { openEmbedded } from "@belay/db";
import { startSandbox } from "@belay/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { hasSmallDisk, smallDisk } from "../../support/disk.ts";
import { castWorkspace, MIGRATIONS, mcpClient, runBelay, serveBelay, until } from "../../support/index.ts";

/** Every interval of a minute, such as the database's checkpoint, comes each second. */
const HURRY = `const { setInterval: every } = globalThis;
  globalThis.setInterval = (run, ms, ...rest) => every(run, ms === 60000 ? 1000 : ms, ...rest);`;

test.skipIf(!hasSmallDisk())(
  "on a full disk the embedded database refuses calls, says so, and comes back whole",
  { timeout: 150_000 },
  async () => {
    const [slack, disk] = await Promise.all([startSandbox({ switches: { rateLimits: false } }), smallDisk()]);
    onTestFinished(() => Promise.all([slack.close(), disk.close()]));
    const env = {
      BELAY_SLACK_URL: slack.url,
      BELAY_DATA_DIR: disk.path,
      NODE_OPTIONS: `--max-old-space-size=512 --import data:text/javascript,${encodeURIComponent(HURRY)}`,
    };
    const gateway = await serveBelay(env);
    onTestFinished(() => gateway.stop("SIGKILL"));
    const { bot, channels } = castWorkspace(slack, gateway.url, { slug: "acme" });
    await runBelay(["workspace", "add", "acme"], { ...env, SLACK_BOT_TOKEN: bot.token });
    const made = await runBelay("key create acme --name ci --level send --channels #eng".split(" "), env);
    const agent = await mcpClient(`${gateway.url}/w/acme/mcp`, made.stdout.trim());
    const post = (text) => agent.call("slack_post_message", { channel: "#eng", text });
    const ready = () => fetch(`${gateway.address}/readyz`, { signal: AbortSignal.timeout(10_000) });
    const inSlack = () => channels.eng.messages.map(({ text }) => text);
    expect((await post("Before")).isError).toBe(false);

    await disk.fill();
    const full = await ready();
    expect([full.status, await full.json()]).toEqual([503, { status: "disk full" }]);
    // The next checkpoint stops PostgreSQL, which is where PGlite would spin for ever.
    await until(() => gateway.output.stderr.includes("the database is out of reach"));
    expect(await post("During").then(({ text }) => text, String)).toMatch(/database.*Try again/);
    expect((await ready()).status).toBe(503);
    expect(inSlack()).toEqual(["Before"]);

    await disk.free();
    await until(async () => (await ready()).ok, 60_000);
    expect((await post("Before")).text).toContain("A repeat");
    expect((await post("During")).isError).toBe(false);
    expect(inSlack()).toEqual(["Before", "During"]);

    await disk.fill();
    expect((await gateway.stop()).code).toBe(0);
    await expect(openEmbedded({ folder: disk.path, migrations: MIGRATIONS })).rejects.toThrow(/disk.*is full/);
  },
);
