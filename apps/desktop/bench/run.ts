import { cpus, loadavg } from "node:os";
import { fileURLToPath } from "node:url";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { connect } from "../testing/companion.ts";
import { missingPrograms, startDisplay, until } from "../testing/display.ts";
import { history } from "../testing/fixtures.ts";

const MESSAGES = 284;
const RUNS = 15;
const GOAL = { ms: 1000, tokens: 1500 };

async function measure(runs: number, call: (run: number) => Promise<string>) {
  const times: number[] = [];
  let result = "";
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    result = await call(run);
    times.push(Math.round(performance.now() - start));
  }
  times.sort((a, b) => a - b);
  return { runs, "median ms": times[runs >> 1] ?? 0, "worst ms": times.at(-1), tokens: countTokens(result) };
}

if (missingPrograms().length > 0) throw new Error(`The benchmark needs: ${missingPrograms().join(", ")}`);
const load = loadavg()[0]?.toFixed(2);
const display = await startDisplay();
try {
  await display.run("slack.reset(it)", {
    conversations: [{ name: "general", messages: history(MESSAGES) }],
    virtual: false,
  });
  const command = fileURLToPath(new URL("../dist/belay-desktop.js", import.meta.url));
  const start = () => connect(command, display.env, "--allow-write");

  let nodes = 0;
  await until("the tree", async () => {
    nodes = Number(/(\d+) elements/.exec(await display.exec(process.execPath, command, "doctor").catch(() => ""))?.[1]);
    return nodes >= 2000;
  });
  const finder = await start();
  const walk = await measure(3, () => finder.call("desktop_find", { selector: "role:Edit" }));
  await finder.close();

  const { call, close } = await start();
  const read = async () => {
    const text = await call("slack_read_conversation", { conversation: "general", limit: 20 });
    if (!text.startsWith("20 messages") || !text.endsWith(`(${MESSAGES - 1})`)) throw new Error(`Wrong read: ${text}`);
    return text;
  };
  const cold = await measure(1, read);
  const warm = await measure(RUNS, read);
  const texts = Array.from({ length: RUNS }, (_, run) => `デプロイ ${run} 完了 🎉\nSecond line`);
  const send = await measure(RUNS, (run) => call("slack_send_message", { conversation: "general", text: texts[run] }));
  await close();
  const sent = await display.run("slack.sent.map((each) => each.text)");
  if (JSON.stringify(sent) !== JSON.stringify(texts)) throw new Error("The page did not get exactly what was sent.");

  console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, load ${load} at the start`);
  console.log(`${MESSAGES} messages, all in the tree; ${nodes} nodes`);
  console.table({
    "read 20, first call": cold,
    "read 20, warm": warm,
    "confirmed send": send,
    "whole-tree find": walk,
  });
  const met = warm["median ms"] < GOAL.ms && warm.tokens < GOAL.tokens && send["median ms"] < GOAL.ms;
  console.log(
    `Goal (warm read and send under ${GOAL.ms} ms, read under ${GOAL.tokens} tokens): ${met ? "met" : "MISSED"}`,
  );
  if (!met) process.exitCode = 1;
} finally {
  await display.stop();
}
