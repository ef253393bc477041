import { expect, it } from "vitest";
import { assertPlainMessage } from "./destination.ts";

const check = (text) => () => assertPlainMessage(text, { botNames: ["Belay", "@Gate (ops)"] });

it.each(["@Belay go", "go\n@BELAY.", "＠Be\u200Blayお願い", "*@belay*", "@gate (OPS) go"])(
  "refuses the mention in %j",
  (text) => expect(check(text)).toThrow("Leave out the @"),
);

it.each(["Belay is up", "ops@belay.example", "@Belayneh hello", "@gate ops"])("lets %j pass", (text) =>
  expect(check(text)).not.toThrow(),
);
