import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startProxy } from "../chaos/proxy.ts";
import { scratch } from "../gateway/cli/site.ts";
import { freePort, startBelay } from "../support/index.ts";
import { registeredClient, signIn } from "../support/sign-in.ts";
import { APPLICABLE, EXPECTED_FAILURES, LEFT_OUT } from "./scenarios.ts";
import { startTool } from "./tools.ts";

let belay;
let acme;
let proxy;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  const { bearer } = await acme.grant(acme.people.ana);
  // The suite cannot be given a token.
  const headers = { authorization: `Bearer ${bearer}` };
  proxy = await startProxy(() => [Number(new URL(belay.address).port)], { headers });
});
afterAll(() => {
  proxy.close();
  return belay.close();
});

async function checksIn(folder) {
  const files = (await readdir(folder, { recursive: true })).filter((path) => path.endsWith("checks.json"));
  const lists = await Promise.all(files.map((path) => readFile(join(folder, path), "utf8")));
  const checks = lists.flatMap((list) => JSON.parse(list));
  const withStatus = (...wanted) => checks.filter(({ status }) => wanted.includes(status)).map(({ id }) => id);
  return { passed: withStatus("SUCCESS"), failed: withStatus("FAILURE", "WARNING"), said: lists.join() };
}

const runs = Object.entries(APPLICABLE).flatMap(([revision, scenarios]) =>
  Object.entries(scenarios).map(([scenario, passes]) => [revision, scenario, passes]),
);

test.each(runs)("%s: %s", async (revision, scenario, passes) => {
  const folder = await scratch();
  const version = revision === "extension" ? [] : ["--spec-version", revision];
  const url = `${proxy.url}/w/${acme.slug}/mcp`;
  await (await startTool("conformance", ["server", "--url", url, "--scenario", scenario, ...version, "-o", folder]))
    .ended;
  const { passed, failed, said } = await checksIn(folder);
  expect(failed, said).toEqual(EXPECTED_FAILURES[scenario] ?? []);
  expect(passed, said).toHaveLength(passes);
});

test("every other scenario is left out for a reason", async () => {
  const { stdout } = await (await startTool("conformance", ["list", "--server"])).ended;
  const listed = [...stdout.matchAll(/- (\S+) \[(.*)\]/g)].flatMap(([, scenario, revisions]) =>
    revisions.split(",").map((revision) => ({ scenario, revision })),
  );
  const others = listed.filter(({ scenario, revision }) => APPLICABLE[revision] && !APPLICABLE[revision][scenario]);
  const reasons = Object.values(LEFT_OUT);
  expect(others.filter(({ scenario }) => !reasons.some((reason) => reason.test(scenario)))).toEqual([]);
  expect(reasons.filter((reason) => !others.some(({ scenario }) => reason.test(scenario)))).toEqual([]);
});

test("the authorization server: its metadata, and the code grant", async () => {
  const [folder, port] = [await scratch(), String(await freePort())];
  const { clientId } = await registeredClient(acme.mcpUrl, { redirectUri: `http://127.0.0.1:${port}/callback` });
  const target = ["--url", belay.url, "--client-id", clientId, "--resource", acme.mcpUrl];
  const suite = await startTool("conformance", ["authorization", ...target, "-p", port, "-o", folder]);
  const [authorizeUrl] = await suite.printed(/http\S+\/oauth\/authorize\?\S+(?=\s)/);
  await fetch(await signIn(authorizeUrl, acme.people.ben));
  const { code } = await suite.ended;
  const { passed, failed, said } = await checksIn(folder);
  expect({ code, failed }, said).toEqual({ code: 0, failed: [] });
  expect(passed).toEqual(expect.arrayContaining(["authorization-server-metadata", "authorization-code-grant"]));
});
