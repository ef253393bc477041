import fc from "fast-check";
import { expect, it } from "vitest";
import { Refusal } from "../refusal.ts";
import { parseSelector } from "./parse.ts";
import { RELATIONS } from "./syntax.ts";

const RUNS = { seed: 20_270_101, numRuns: 400 };
const role = (value) => ({ kind: "role", value });
const name = (value) => ({ kind: "name", value });
const and = (...operands) => ({ kind: "and", operands });

it.each([
  [
    "process:Slack >> role:Edit && name:Message",
    [{ kind: "process", value: "Slack" }, and(role("Edit"), name("Message"))],
  ],
  [
    "name:a || name:b && !name:c",
    [{ kind: "or", operands: [name("a"), and(name("b"), { kind: "not", operand: name("c") })] }],
  ],
  ["name:a, name:b", [{ kind: "or", operands: [name("a"), name("b")] }]],
  ["button|Send now", [and(role("button"), name("Send now"))]],
  ["role:AXButton|name:Send", [and(role("AXButton"), name("Send"))]],
  [" NAME : general (channel, 2) ", [name("general (channel, 2)")]],
  ["name:Done! at 4:30", [name("Done! at 4:30")]],
  ["#7 >> .. >> nth=-1", [{ kind: "id", value: "7" }, { kind: "parent" }, { kind: "nth", index: -1 }]],
  ["role:Link && nth:2", [role("Link"), { kind: "nth", index: 2 }]],
])("reads %s", (source, expected) => {
  expect(parseSelector(source)).toEqual(expected);
});

it.each([
  ["", 1, "a term is missing"],
  ["role:Edit && >> name:x", 14, "a term is missing"],
  ["role:Edit && nmae:x", 14, "no term nmae:"],
  ["role:Buton", 6, "no such role"],
  ["name:Hello, world", 13, "double quotes"],
  ["name:a && (name:b", 11, "never closed"],
  ["name:a)", 7, "expected >>"],
  ['name:"a', 6, "quote is never closed"],
  ["name:", 6, "value is missing"],
  ["visible:maybe", 9, "true or false"],
  ["role:Link >> nth:x", 14, "whole number"],
  ["!process:chrome", 10, "only Slack"],
])("points at the fault in %j", (source, column, problem) => {
  expect(() => parseSelector(source)).toThrow(new RegExp(`column ${column}: .*${problem}.*\n.*\n {${column - 1}}\\^$`));
});

const { selector } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 3 },
    fc.record({
      kind: fc.constantFrom("name", "text", "id", "window"),
      value: fc.string({ minLength: 1, unit: fc.constantFrom(...'a é日🎉&|>!(),"\\:\n') }),
    }),
    fc.constantFrom(role("Edit"), role("list_item"), { kind: "visible", value: false }),
    fc.record({ kind: fc.constant("not"), operand: tie("condition") }),
    fc.record({
      kind: fc.constantFrom("and", "or"),
      operands: fc.array(tie("condition"), { minLength: 2, maxLength: 3 }),
    }),
    fc.record({ kind: fc.constantFrom(...RELATIONS), selector: fc.tuple(tie("condition")) }),
  ),
  step: fc.oneof(
    tie("condition"),
    fc.constant({ kind: "parent" }),
    fc.record({ kind: fc.constant("nth"), index: fc.integer() }),
  ),
  selector: fc
    .tuple(tie("condition"), fc.array(tie("step"), { maxLength: 2 }))
    .map(([first, rest]) => [first, ...rest]),
}));

/** Writes a selector with only the parentheses that precedence calls for. */
function print(node, gap, within = 0) {
  const join = (parts, operator, level) => parts.map((part) => print(part, gap, level)).join(gap + operator + gap);
  if (Array.isArray(node)) return join(node, ">>", 0);
  if (node.operands) {
    const level = node.kind === "or" ? 1 : 2;
    const text = join(node.operands, level === 1 ? "||" : "&&", level);
    return within >= level ? `(${text})` : text;
  }
  if (node.operand) return `!${gap}${print(node.operand, gap, 3)}`;
  if (node.selector) return `${node.kind}:(${print(node.selector, gap)})`;
  return node.kind === "parent" ? ".." : `${node.kind}:${gap}${JSON.stringify(node.value ?? node.index)}`;
}

it("reads back any selector, however it is spaced", () => {
  const property = fc.property(selector, fc.constantFrom("", " ", "\t\n"), (tree, gap) => {
    fc.pre(print(tree, gap).length <= 1000);
    expect(parseSelector(print(tree, gap))).toEqual(tree);
  });
  fc.assert(property, RUNS);
});

it("reads any text, or names a place within it", () => {
  const pieces = [
    ">>",
    "..",
    "&&",
    "||",
    "|",
    ",",
    "!",
    "(",
    ")",
    '"',
    "\\",
    " ",
    "#",
    "name:",
    "role:",
    "nth:",
    "has:",
    "Edit",
    "1",
  ];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (source) => {
    let result;
    try {
      result = parseSelector(source);
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
      expect(Number(/column (\d+)/.exec(error.message)[1])).toBeLessThanOrEqual(source.length + 1);
      return;
    }
    expect(result).not.toHaveLength(0);
  });
  fc.assert(property, { ...RUNS, numRuns: 3000 });
});

it("refuses a selector too long to be meant", () => {
  expect(() => parseSelector("(".repeat(100_000))).toThrow("at most 1000");
});
