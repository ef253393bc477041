// What tests, the benchmark and the chaos run share. Nothing here imports Vitest.
//
//   const belay = await startBelay({ waits: "skipped" });    one for a file; `await belay.close()` after
//   const acme = await belay.addWorkspace();                  one for a test
//   const ben = await acme.connect(acme.people.ben, { level: "send", approval: "risky" });
//   const { text, isError } = await ben.call("slack_read_messages", { channel: "#eng" });
//   await belay.advance(HOUR);
//
// A workspace that a test adds is gone for later tests. Add one that they share in `beforeAll`.
export { hasChromium, launchChromium } from "./browser.ts";
export { castWorkspace } from "./cast.ts";
export { belayCommand, runBelay, serveBelay, startProgram } from "./command.ts";
export { MIGRATIONS, ROOT, testDatabase } from "./database.ts";
export { type Belay, startBelay } from "./gateway.ts";
export { type McpClient, mcpClient } from "./mcp-client.ts";
export { createDatabase, hasPostgres, startPostgres } from "./postgres.ts";
export { freePort, until } from "./waiting.ts";
