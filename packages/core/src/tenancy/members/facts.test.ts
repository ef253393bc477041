import { expect, test } from "vitest";
import { memberFacts } from "./facts.ts";

const TEAM = { teamId: "T1", enterpriseId: "E1", orgWide: false };
const ORG = { teamId: null, enterpriseId: "E1", orgWide: true };
const inOrg = (changes) => ({ enterprise_user: { enterprise_id: "E1", teams: ["T1"], ...changes } });
const factsOf = (workspace, changes) => memberFacts(workspace, { id: "U1", team_id: "T1", ...changes });

test.each([
  [TEAM, { deleted: true }],
  [TEAM, { is_bot: true }],
  [TEAM, { is_stranger: true }],
  [TEAM, { team_id: "T2" }],
  [TEAM, inOrg({ teams: ["T2"] })],
  [ORG, {}],
  [ORG, inOrg({ enterprise_id: "E2" })],
])("in %j, %j is no member", (workspace, changes) => expect(factsOf(workspace, changes)).toBeUndefined());

test.each([
  [TEAM, { is_owner: true }, { slackAdmin: true }],
  [TEAM, inOrg({ is_admin: true }), { slackAdmin: true }],
  [TEAM, inOrg({ teams: [] }), { teams: ["T1"] }],
  [TEAM, { is_ultra_restricted: true, is_admin: true }, { guest: true, slackAdmin: false }],
  [ORG, { is_admin: true, ...inOrg() }, { slackAdmin: false }],
  [ORG, inOrg({ is_owner: true }), { slackAdmin: true }],
])("in %j, %j has %j", (workspace, changes, facts) => expect(factsOf(workspace, changes)).toMatchObject(facts));
