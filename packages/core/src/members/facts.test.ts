import { expect, test } from "vitest";
import { memberFacts } from "./facts.ts";

const team = { orgWide: false, teamId: "T1" };
const org = { orgWide: true, enterpriseId: "E1" };
const person = { id: "U1", team_id: "T1", name: "ana" };
const inOrg = (enterprise_id, more) => ({ ...person, enterprise_user: { enterprise_id, teams: ["T1"], ...more } });

test.each([
  ["of another team", team, { ...person, team_id: "T2" }],
  ["of another org", org, inOrg("E2")],
  ["deactivated", team, { ...person, deleted: true }],
  ["a bot", team, { ...person, is_bot: true }],
  ["a stranger", team, { ...person, is_stranger: true }],
])("someone who is %s cannot be a member", (_, workspace, user) => {
  expect(memberFacts(workspace, user)).toBeUndefined();
});

test("one team's admin is no admin of the whole org", () => {
  expect(memberFacts(team, { ...person, is_admin: true }).slackAdmin).toBe(true);
  expect(memberFacts(org, { ...inOrg("E1"), is_admin: true }).slackAdmin).toBe(false);
  expect(memberFacts(org, inOrg("E1", { is_admin: true })).slackAdmin).toBe(true);
});
