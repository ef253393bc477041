import { TIERS } from "../faults/limits.ts";
import { fail, type Json } from "../model/json.ts";
import type { Person } from "../model/person.ts";
import { personJson } from "../model/shapes.ts";
import type { Call, Methods } from "./call.ts";
import { isStranger } from "./conversations.ts";
import { page } from "./paging.ts";

const profile = (call: Call, person: Person): Json =>
  personJson(person, call.has("users:read") && call.has("users:read.email"));

function list(call: Call): Json {
  const { people } = call.team();
  if (!Number(call.text("limit")) && people.length > 1000) fail("limit_required");
  const { items, response_metadata } = page(call, call.limit(1000, 1000), people);
  return { members: items.map((person) => profile(call, person)), response_metadata };
}

function info(call: Call): Json {
  const id = call.required("user");
  if (id === "USLACKBOT" || id === "USLACK") {
    const name = id === "USLACK" ? "Slack" : "Slackbot";
    const names = { real_name: name, display_name: name };
    const flags = { is_bot: false, deleted: false };
    return { user: { id, team_id: call.installation.home.id, name: name.toLowerCase(), ...flags, profile: names } };
  }
  return { user: { ...profile(call, call.person(id)), is_stranger: isStranger(call, id) || undefined } };
}

function lookupByEmail(call: Call): Json {
  const email = call.required("email").toLowerCase();
  const person = [...call.installation.teams].map((team) => team.byEmail.get(email)).find(Boolean);
  return person && !person.deactivated ? { user: profile(call, person) } : fail("users_not_found");
}

const presence = (call: Call): Json => ({ presence: call.person(call.text("user") || call.me.id).presence });

function groups(call: Call): Json {
  const users = !call.flag("include_users") && { users: undefined };
  const count = !call.flag("include_count") && { user_count: undefined };
  const listed = call.team().groups.filter(({ disabledAt }) => !disabledAt || call.flag("include_disabled"));
  return { usergroups: listed.map((group) => ({ ...group.toJSON(), ...users, ...count })) };
}

function groupMembers(call: Call): Json {
  const id = call.required("usergroup");
  const group = call.team().groups.find((each) => each.id === id) ?? fail("no_such_subteam");
  return { users: group.members.map((member) => member.id) };
}

function botInfo(call: Call): Json {
  const id = call.required("bot");
  const { app, user } = call.world.bots.get(id) ?? fail("bot_not_found");
  return { bot: { id, deleted: false, name: app.name, app_id: app.id, user_id: user?.id } };
}

function teamInfo(call: Call): Json {
  const { home, org } = call.installation;
  const wanted = call.text("team");
  const team = wanted && wanted !== org?.id ? call.world.workspaces.get(wanted) : undefined;
  if (wanted && wanted !== org?.id && !(team && (call.reaches(team) || team === home.partner))) fail("team_not_found");
  const { id, name, domain } = team ?? org ?? home;
  const enterprise = (team ?? home).org;
  const url = `https://${domain}.slack.com/`;
  return { team: { id, name, domain, url, enterprise_id: enterprise?.id, enterprise_name: enterprise?.name } };
}

export const people: Methods = {
  "users.list": { rate: TIERS[2], scope: "users:read", run: list },
  "users.info": { rate: TIERS[4], scope: "users:read", run: info },
  "users.getPresence": { rate: TIERS[3], scope: "users:read", run: presence },
  "users.lookupByEmail": { rate: TIERS[3], scope: "users:read.email", run: lookupByEmail },
  "usergroups.list": { rate: TIERS[2], scope: "usergroups:read", run: groups },
  "usergroups.users.list": { rate: TIERS[2], scope: "usergroups:read", run: groupMembers },
  "bots.info": { rate: TIERS[3], scope: "users:read", run: botInfo },
  "team.info": { rate: TIERS[3], scope: "team:read", run: teamInfo },
};
