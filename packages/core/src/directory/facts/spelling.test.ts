import fc from "fast-check";
import { expect, test } from "vitest";
import { fold, nearest, typosOf } from "./spelling.ts";

const name = fc.stringMatching(/^[a-z][a-z0-9_-]{2,30}$/);

test("any text folds to something short that a database can store", () => {
  const text = fc.string({
    unit: fc.oneof(fc.string({ unit: "binary", maxLength: 1 }), fc.constantFrom("\0", "\ud800")),
    maxLength: 200,
  });
  fc.assert(
    fc.property(text, (typed) => fold(typed).length <= 100 && !/[\0\p{Cs}\s]/u.test(fold(typed))),
    { seed: 1 },
  );
});

test("case, sign, outer spaces and Unicode form make no difference", () => {
  const accented = fc.string({ unit: fc.constantFrom(..."aéñüżя日-1"), minLength: 1 });
  fc.assert(
    fc.property(accented, (plain) => fold(` #${plain.toUpperCase().normalize("NFD")} `) === fold(plain)),
    { seed: 1 },
  );
});

test("a name is among the typos of each of its one-key typos", () => {
  fc.assert(
    fc.property(name, fc.nat(), (meant, place) => {
      const at = place % (meant.length - 1);
      const [before, here, next, after] = [meant.slice(0, at), meant[at], meant[at + 1], meant.slice(at + 2)];
      const typos = [next, `x${next}`, `x${here}${next}`, next + here].map((middle) => before + middle + after);
      return typos.every((typo) => typosOf(typo).includes(meant));
    }),
    { seed: 1 },
  );
});

test("suggestions come nearest first, and leave out the far", () => {
  const names = ["random", "old-eng-deploy-log", "eng-deploy-alerts", "eng-deploys"];
  expect(nearest("eng-deploy", names, (each) => [each])).toEqual([
    "eng-deploys",
    "eng-deploy-alerts",
    "old-eng-deploy-log",
  ]);
  expect(nearest("jose", ["josé", "rosa"], (each) => [each])[0]).toBe("josé");
});
