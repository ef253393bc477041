import { readFile } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { startBelay } from "../../support/index.ts";
import { signedIn } from "./browse.ts";

test("each JSON snippet, on the Connect page and in the docs, says that the server speaks HTTP", async () => {
  const belay = await startBelay();
  onTestFinished(belay.close);
  const acme = await belay.addWorkspace();
  const { text } = await (await signedIn(belay, acme, acme.people.ben)).get("");
  const docs = await readFile(new URL("../../../docs/using/clients.md", import.meta.url), "utf8");
  const snippetsIn = (source) => source.match(/\{"(mcpServers|servers)":.*?\}\}\}/g).map((json) => JSON.parse(json));
  const bothForms = (name, url) =>
    ["mcpServers", "servers"].map((key) => ({ [key]: { [name]: { type: "http", url } } }));
  expect(snippetsIn(text.replaceAll("&quot;", '"'))).toEqual(bothForms(`slack-${acme.slug}`, acme.mcpUrl));
  expect(snippetsIn(docs)).toEqual(bothForms("slack", "<URL>"));
});
