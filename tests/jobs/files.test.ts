import { gzipSync } from "node:zlib";
import { encode } from "gpt-tokenizer";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../support/index.ts";
import { docxOf, logOf, xlsxOf } from "../support/sample-files.ts";

let belay, acme, ben;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  ben = await acme.connect(acme.people.ben);
});
afterAll(() => belay.close());

/** Ana shares it, and Ben gives his agent its link. */
const linkTo = (options) => acme.people.ana.shareFile(acme.channels.eng, options).toJSON().permalink;

const log = logOf(10_500);

test.each([
  ["app.log", log],
  ["app.log.gz", gzipSync(log)],
])("the fatal error in an 800 KB log takes one call and under 1,000 tokens: %s", async (name, content) => {
  expect(log.length).toBeGreaterThan(800 * 1024);
  const { text } = await ben.call("slack_read_file", { file: linkTo({ name, content }), find: "fatal Error" });
  expect(text).toMatch(
    /\[1 matching line\]\n {2}6997- (.*\n){3} {2}7000: \S+ FATAL error: kiln-db(.*\n){3} {2}7003- .*$/,
  );
  expect(encode(text).length).toBeLessThan(1000);
});

test.each([
  { name: "refunds.xlsx", content: xlsxOf({ Open: [["Refund 480 EUR"]] }) },
  { name: "policy.docx", content: docxOf(["Refund 480 EUR"]) },
  { name: "Handover", canvas: "Refund 480 EUR" },
])("the spreadsheet, document or canvas that was shared takes one call: $name", async (options) => {
  expect((await ben.call("slack_read_file", { file: linkTo(options) })).text).toMatch(/\n {2}Refund 480 EUR$/);
});
