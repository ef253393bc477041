import type { Channel } from "../model/channel.ts";
import type { Group } from "../model/group.ts";
import type { Person } from "../model/person.ts";
import type { Random } from "../model/random.ts";
import type { livedInWorkspace } from "./lived-in.ts";

const HIRES = [
  ["zoe", "Zoë Marchetti", "Payments Engineer", "Europe/Rome"],
  ["kofi", "Kofi Mensah", "Mobile Engineer", "Africa/Accra"],
  ["hana", "Hana Sato", "Data Engineer", "Asia/Tokyo"],
  ["lucas", "Lucas Peña", "Product Manager", "America/Mexico_City"],
  ["dara", "Dara Quinlan", "Security Engineer", "Europe/Dublin"],
  ["wen", "Wen Zhao", "Frontend Engineer", "Asia/Singapore"],
  ["farah", "Farah Haddad", "Support Engineer", "Asia/Dubai"],
  ["eli", "Eli Novak", "Account Executive", "America/New_York"],
  ["priya", "Priya Raman", "Platform Engineer", "America/Los_Angeles"],
  ["tomas", "Tomas Varga", "QA Engineer", "Europe/Budapest"],
  ["nia", "Nia Okafor", "Recruiter", "Africa/Lagos"],
  ["sam", "Sam Abbott", "Marketing Lead", "Australia/Sydney"],
  ["lena", "Lena Fischer", "Counsel", "Europe/Vienna"],
  ["omar", "Omar Diallo", "Solutions Engineer", "America/Toronto"],
] as const;

const PROJECTS = "billing checkout maps mobile onboarding payments reports routing search storage".split(" ");
const OTHERS = "alerts data docs help-it hiring marketing product random releases sales security".split(" ");
const PRIVATE = ["managers", "security-reports"];

export type Company = ReturnType<typeof growCompany>;

/** Those of a conversation who are full members of its workspace. */
export const colleaguesIn = ({ members, workspace }: Channel): Person[] =>
  members.list.filter((person) => !person.bot && !person.guest && workspace.isColleague(person));

export function growCompany(small: ReturnType<typeof livedInWorkspace>, random: Random) {
  const { workspace, bot } = small;
  const { maya, theo, ravi, june } = small.people;
  const hired = HIRES.map(([name, realName, title, tz]) => [name, workspace.addPerson({ name, realName, title, tz })]);
  const people = { ...small.people, ...(Object.fromEntries(hired) as Record<(typeof HIRES)[number][0], Person>) };
  const members = colleaguesIn(workspace.general);

  function open(name: string, regulars: Person[], flags = {}): Channel {
    const others = Array.from({ length: random.between(4, 7) }, () => random.pick(members));
    const topic = `About ${name.replace("proj-", "")}`;
    return workspace.addChannel({ name, topic, purpose: topic, members: [...regulars, ...others], ...flags });
  }
  const projects = PROJECTS.map((name, n) => open(`proj-${name}`, n % 2 ? [maya] : [maya, bot]));
  const regulars: Record<string, Person[]> = { alerts: [ravi, theo, bot], releases: [theo, bot] };
  for (const name of OTHERS) open(name, regulars[name] ?? [june]);
  for (const name of PRIVATE) open(name, [name === "managers" ? maya : people.dara], { private: true });
  const incident = open("inc-checkout-errors", [ravi, theo, people.zoe, people.priya, bot]);
  workspace.addGroup({ handle: "support-team", name: "Support", members: [june, people.farah, people.omar] });
  small.channels.support.add(people.farah, people.omar);

  return {
    workspace,
    people,
    /** The twenty full members. */
    members,
    channels: {
      ...small.channels,
      incident,
      alerts: workspace.channel("alerts"),
      releases: workspace.channel("releases"),
    },
    /** The ten `#proj-` channels, which Maya is in. */
    projects,
    oncall: workspace.groups.find(({ handle }) => handle === "oncall") as Group,
    deployBot: workspace.person("buildbot"),
  };
}
