import type { Channel } from "../../model/channel.ts";
import type { Person } from "../../model/person.ts";
import type { Random } from "../../model/random.ts";
import type { Workspace } from "../../model/workspace.ts";
import { AREAS, LAST_NAMES, TOPICS, ZONES } from "../words.ts";

const FIRST_NAMES = `Aaliyah Abdul Ada Adrian Agnes Ahmed Aiko Alba Alejandro Amara Amir Anders Anika Anton Arjun Astrid
  Ayumi Bao Beatriz Bilal Bjorn Bruno Camille Carlos Carmen Cedric Chiara Chidi Clara Conor Dalia Darius Deepa Diego
  Dmitri Ebony Edith Efua Elias Elif Emeka Emil Enzo Esther Ewa Fatima Felix Fiona Freya Gabriel Gita Goran Greta Hamza
  Hannah Haruto Hector Helga Hugo Ibrahim Ida Ilse Imani Ingrid Irina Isaac Jamal Jasper Javier Jia Joanna Jonas Jorge
  Kaito Kamala Karim Katya Keira Kenji Kiran Klaus Kwame Lars Laura Leila Leon Liam Lucia Luka Magda Malik Marco Marta
  Mei Milan Mina Miriam Musa Nadia Naomi Nikhil Nils Noah Nuno Olga Olu Oscar Pablo Paola Pavel Petra Rafael Rahul Rania
  Renata Rohan Ruth Sanjay Sara Selma Sergio Signe Simon Sofia Soren Suki Tamar Tariq Tessa Thiago Tobias Ulla Usha
  Valentina Vera Vikram Wanjiru Xavier Yara Yosef Yusuf Zainab Zara Zoltan Zuri Anouk Basil Cosima`.split(/\s+/);
const MEMBER_NAMES = ["Dana", "Robin", "Noor", "Imre"];
const TITLES = ["Engineer", "Engineer", "Engineer", "Designer", "Account Executive", "Support Engineer", "Analyst"];

const PEOPLE = 150;
const JOINED_CHANNELS = 90;
const OTHER_CHANNELS = 30;

export type Staff = ReturnType<typeof hire>;
export type Places = ReturnType<typeof openChannels>;

/** The member leads the platform team. Someone in sales has the same first name, and nobody else shares one. */
export function hire(workspace: Workspace, random: Random) {
  const first = random.pick(MEMBER_NAMES);
  function person(given: string, family: string, title: string, flags = {}) {
    const name = `${given}.${family}`.toLowerCase();
    const profile = { name, realName: `${given} ${family}`, displayName: given, title, tz: random.pick(ZONES) };
    return workspace.addPerson({ ...profile, ...flags });
  }
  const member = person(first, "Whitfield", "Platform Lead", { tz: "Europe/London" });
  const namesake = person(first, "Okoro", "Account Executive", { displayName: `${first} O` });
  const [managerName = "", ...names] = random.shuffled(FIRST_NAMES).slice(0, PEOPLE - 2);
  const manager = person(managerName, "Lindqvist", "Head of Engineering", { owner: true });
  const colleagues = names.map((name) => person(name, random.pick(LAST_NAMES), random.pick(TITLES)));
  const team = colleagues.slice(0, 7);
  const bot = (realName: string) => workspace.addPerson({ name: realName.toLowerCase(), realName, bot: true });
  return {
    member,
    namesake,
    manager,
    /** Everyone else. The first seven are the member's `team`. */
    colleagues,
    team,
    customer: workspace.addPerson({ name: "wilhelmina", realName: "Wilhelmina Roos", outsider: true }),
    bots: {
      alerts: bot("Watchtower"),
      calendar: bot("Calendar"),
      standup: bot("Standup"),
      reviews: bot("Codehost"),
      pager: bot("Pager"),
      deploys: bot("Shipper"),
      helpdesk: bot("Helpdesk"),
    },
    groups: {
      oncall: workspace.addGroup({ handle: "platform-oncall", members: [member, ...team.slice(0, 3)] }),
      leads: workspace.addGroup({ handle: "eng-leads", members: [member, manager, ...colleagues.slice(7, 12)] }),
      /** The member is not in it. */
      sales: workspace.addGroup({ handle: "sales-team", members: [namesake, ...colleagues.slice(12, 20)] }),
    },
  };
}

export function openChannels(workspace: Workspace, staff: Staff, appBot: Person, random: Random) {
  const { member, manager, namesake, colleagues, team, customer, bots } = staff;
  const some = (count: number) => random.shuffled(colleagues).slice(0, count);
  const open = (name: string, members: Person[], flags = {}) => workspace.addChannel({ name, members, ...flags });
  workspace.general.add(appBot);
  const named = {
    general: workspace.general,
    platform: open("platform", [member, manager, ...team, ...some(10), appBot]),
    alerts: open("alerts", [member, ...team, bots.alerts, bots.pager, appBot]),
    deploys: open("deploys", [member, ...team, ...some(20), bots.deploys, appBot]),
    reviews: open("code-review", [member, ...team, ...some(20), bots.reviews]),
    support: open("help-platform", [member, ...team, ...some(60), bots.helpdesk]),
    architecture: open("architecture", [member, manager, ...team, ...some(15)]),
    random: open("random", [member, namesake, ...some(90)]),
    deals: open("deals", [member, namesake, ...some(15)]),
    leads: open("eng-leads", staff.groups.leads.members, { private: true }),
    customer: open("ext-roos-clinics", [member, customer, ...team.slice(0, 2)], { shared: true }),
  };
  const names = random.shuffled(AREAS.flatMap((area) => TOPICS.map((topic) => `${area}-${topic}`)));
  const unused = names.filter((name) => !workspace.channels.has(name));
  const ordinary = (count: number, regulars: Person[]): Channel[] =>
    unused
      .splice(0, count)
      .map((name, n) => open(name, [...regulars, ...some(random.between(4, 25))], { private: n % 8 === 7 }));
  return {
    ...named,
    /** The rest of the member's channels, from the busiest to those that have gone quiet. */
    joined: ordinary(JOINED_CHANNELS - Object.keys(named).length, [member]),
    /** The member is in none of these. */
    others: ordinary(OTHER_CHANNELS, []),
  };
}
