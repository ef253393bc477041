import fc from "fast-check";
import { expect, test } from "vitest";
import { allowancesFor } from "./allowances.ts";
import { decide } from "./decide.ts";

const place = (id, kind, more) => ({ id, kind, name: id, shared: false, teams: ["T1"], ...more });
const PLACES = [
  place("open", "public"),
  place("far", "public", { teams: ["T2"] }),
  place("partners", "public", { shared: true }),
  place("ours", "private"),
  place("theirs", "private"),
  place("home", "dm", { user: "U1" }),
  place("aside", "dm", { user: "U2" }),
];
const IDS = PLACES.map(({ id }) => id);

function decision(effect, { rules = [], approval = "never", orgWide = false, ...facts } = {}) {
  const settings = { maxLevel: "everything", loosestApproval: "never", disabledTools: [] };
  return decide({
    agent: {
      workspace: { settings, orgWide, botUserId: "UB" },
      connection: { kind: "console", identities: ["bot", "me"], level: "everything", approval },
      member: { slackUserId: "U1", teams: ["T1"] },
    },
    rules,
    effect: { tool: "tool", level: "send", access: "write", identity: "bot", ...effect },
    facts: {
      conversations: new Map(PLACES.map((each) => [each.id, each])),
      memberIn: new Set(["ours"]),
      groups: new Set(),
      insiders: new Set(["U1"]),
      meLevel: "everything",
      privateReads: [],
      allowances: [],
      ...facts,
    },
  });
}
const codes = (...args) => decision(...args).reasons.map(({ code }) => code);

test("on Grid the bot reaches only the public channels of the member's own teams", () => {
  const read = (id) => codes({ access: "read", conversations: [id] }, { orgWide: true });
  expect([read("open"), read("far")]).toEqual([[], ["unseen"]]);
});

test("what the member has given to agents caps a connection that acts as them", () => {
  const post = { identity: "me", conversations: ["open"] };
  expect(codes(post, { meLevel: "send" })).toEqual([]);
  expect(codes(post, { meLevel: "read" })).toEqual(["me_level"]);
  expect(codes(post, { meLevel: undefined })).toEqual(["me_level"]);
});

test("a rule whose user group is gone allows just what would pass whether or not the member were in it", () => {
  const rule = fc.record({
    verdict: fc.constantFrom("allow", "deny"),
    access: fc.constantFrom("read", "write", "both"),
    where: fc.constant("channel"),
    whereValue: fc.constantFrom("open", "ours"),
    who: fc.constantFrom("everyone", "group"),
    whoValue: fc.constantFrom("S1", "S2"),
  });
  const allowed = (rules, facts) => decision({ conversations: ["open"] }, { rules, ...facts }).verdict === "allow";
  fc.assert(
    fc.property(fc.array(rule, { maxLength: 5 }), (rules) => {
      const eitherWay = [[], ["S1"], ["S2"], ["S1", "S2"]].every((ids) => allowed(rules, { groups: new Set(ids) }));
      expect(allowed(rules, { goneGroups: ["S1", "S2"] })).toBe(eitherWay);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("after two private reads, a write to either is held for the other", () => {
  const facts = { approval: "risky", privateReads: ["ours", "aside"] };
  expect(decision({ conversations: ["ours"] }, facts).reasons).toMatchObject([{ code: "leak", sources: ["aside"] }]);
  expect(codes({ conversations: ["home"] }, facts)).toEqual([]);
});

test("a draft is held only for a secret or a quotation, and alone may be left where outsiders are", () => {
  const facts = { approval: "risky", privateReads: ["ours"] };
  const draft = { identity: "me", act: "draft", conversations: ["partners"], outgoing: { shown: ["<!here>"] } };
  expect(codes(draft, facts)).toEqual([]);
  expect(codes({ ...draft, outgoing: { shown: [], secret: true } }, facts)).toEqual(["secret"]);
  expect(codes(draft, { ...facts, quotations: [{ source: "ours", passage: "words" }] })).toEqual(["quotation"]);
  expect(codes({ ...draft, act: undefined }, facts)).toEqual(["outsiders"]);
  expect(codes({ identity: "me", act: "mark read", conversations: ["open"] }, { approval: "always" })).toEqual([]);
});

test("a card's allowances waive its own reasons, but never a secret, a quotation or a way into a private channel", () => {
  const agent = { workspace: { settings: { loosestApproval: "never" } } };
  const some = fc.subarray(["ours", "aside", "theirs"]);
  const write = fc.record({
    identity: fc.constant("me"),
    conversations: fc.subarray(["open", "ours", "aside", "home"], { minLength: 1 }),
    act: fc.constantFrom(undefined, "delete"),
    opensPrivate: fc.boolean(),
    outgoing: fc.record({ secret: fc.boolean(), shown: fc.subarray(["<!here>"]) }),
  });
  const history = fc.record({
    approval: fc.constantFrom("risky", "always"),
    privateReads: some,
    unfingerprinted: some,
    quotations: some.map((sources) => sources.map((source) => ({ source }))),
  });
  const check = (aimed, given, width) => {
    const { reasons } = decision(aimed, given);
    const allowances = allowancesFor(agent, reasons, aimed, width);
    const kept = reasons
      .map(({ code }) => code)
      .filter((code) => ["secret", "quotation", "opens_private"].includes(code));
    expect(codes(aimed, { ...given, allowances })).toEqual(kept);
    const elsewhere = { ...aimed, conversations: ["far"] };
    if (width === "here") expect(codes(elsewhere, { ...given, allowances })).toEqual(codes(elsewhere, given));
    else if (given.privateReads.some((id) => given.unfingerprinted.includes(id)))
      expect(codes(elsewhere, { ...given, allowances })).toContain("leak");
  };
  fc.assert(fc.property(write, history, fc.constantFrom("here", "always"), check), { seed: 1, numRuns: 1000 });
});

const rule = fc.record({
  verdict: fc.constantFrom("allow", "deny"),
  access: fc.constantFrom("read", "write", "both"),
  where: fc.constant("channel"),
  whereValue: fc.constantFrom(...IDS),
});
const effect = fc.record({
  access: fc.constantFrom("read", "write"),
  identity: fc.constantFrom("bot", "me"),
  conversations: fc.subarray([...IDS, "unheard-of"], { maxLength: 3 }),
  reach: fc.constantFrom(undefined, "any", "new", "unknown"),
  act: fc.constantFrom(undefined, "reaction", "undo", "delete", "question"),
});
const setting = fc.record({
  rules: fc.array(rule, { maxLength: 3 }),
  approval: fc.constantFrom("never", "risky", "always"),
  privateReads: fc.subarray(["ours", "unknown"]),
});
const forAll = (check) => fc.assert(fc.property(effect, setting, check), { seed: 1, numRuns: 2000 });

test("nothing reaches outsiders, a denied or unknown conversation, or through the bot one that is not the member's", () => {
  forAll((aimed, given) => {
    const { verdict, reached } = decision(aimed, given);
    if (verdict === "refuse") return;
    const denials = given.rules.filter(
      (each) => each.verdict === "deny" && ["both", aimed.access].includes(each.access),
    );
    const barred = denials.map(({ whereValue }) => whereValue);
    if (aimed.access === "write") barred.push("partners");
    if (aimed.identity === "bot") barred.push("theirs", aimed.access === "read" && "aside");
    const ids = reached.map(({ id }) => id);
    expect(ids.filter((id) => barred.includes(id))).toEqual([]);
    if (aimed.reach === "any") expect(ids).toHaveLength(1);
    else expect(ids).toEqual(aimed.conversations);
  });
});

test("the approval mode changes no refusal: never holds nothing, and always holds every write", () => {
  forAll((aimed, given) => {
    const under = (approval) => decision(aimed, { ...given, approval }).verdict;
    const free = under("never");
    expect(free).not.toBe("hold");
    expect(under("risky") === "refuse").toBe(free === "refuse");
    expect(under("always")).toBe(free === "allow" && aimed.access === "write" ? "hold" : free);
  });
});
