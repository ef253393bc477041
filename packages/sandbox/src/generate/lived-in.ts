import type { AppOptions } from "../model/app.ts";
import type { Channel } from "../model/channel.ts";
import type { Message } from "../model/message.ts";
import type { Person } from "../model/person.ts";
import type { Workspace } from "../model/workspace.ts";
import type { Sandbox } from "../sandbox.ts";
import { chartPng, textPdf } from "./sample-files.ts";

function hire(workspace: Workspace) {
  const person = (realName: string, title: string, tz: string, flags = {}) =>
    workspace.addPerson({ name: realName.toLowerCase().replace(/ .*/, ""), realName, title, tz, ...flags });
  return {
    maya: person("Maya Lindgren", "Head of Engineering", "Europe/Stockholm", { owner: true }),
    theo: person("Theo Adeyemi", "Backend Engineer", "Europe/London"),
    ines: person("Ines Carvalho", "Designer", "Europe/Lisbon"),
    ravi: person("Ravi Menon", "Site Reliability Engineer", "Asia/Kolkata"),
    june: person("June Whitaker", "Support Lead", "America/Chicago"),
    otto: person("Otto Brandt", "Finance", "Europe/Berlin", { admin: true }),
    kit: person("Kit Salazar", "Freelance Writer", "America/Denver", { guest: true }),
    noor: person("Noor Rahman", "Buyer at Fernhill", "Europe/London", { outsider: true }),
  };
}

function furnish(workspace: Workspace, people: ReturnType<typeof hire>, bot: Person) {
  const { maya, theo, ines, ravi, june, otto, kit, noor } = people;
  const channel = (name: string, topic: string, members: Person[], flags = {}) =>
    workspace.addChannel({ name, topic, purpose: topic, members, ...flags });
  workspace.general.topic = "News for everyone";
  workspace.general.add(bot);
  workspace.addGroup({ handle: "oncall", name: "On call", members: [theo, ravi] });
  channel("launch-2025", "The first launch", [maya, theo], { archived: true });
  return {
    general: workspace.general,
    engineering: channel("engineering", "Building the route planner", [maya, theo, ravi, ines, bot]),
    deploys: channel("deploys", "What went out, and when", [maya, theo, ravi, bot]),
    design: channel("design", "Sketches and copy", [ines, maya, kit]),
    support: channel("support", "What customers tell us", [june, theo, maya, bot]),
    leadership: channel("leadership", "Budget and hiring", [maya, otto, bot], { private: true }),
    fernhill: channel("ext-fernhill", "Shared with Fernhill", [june, maya, noor, bot], { shared: true }),
  };
}

function converse(people: ReturnType<typeof hire>, channels: ReturnType<typeof furnish>, now: number): void {
  const { maya, theo, ines, ravi, june, otto, kit, noor } = people;
  const { general, engineering, deploys, design, support, leadership, fernhill } = channels;
  const workspace = maya.home;
  const ago = (minutes: number) => now - minutes * 60_000;
  const say = (minutes: number, who: Person, where: Channel | Message, markdown: string) =>
    "ts" in where ? who.reply(where, { markdown, at: ago(minutes) }) : who.post(where, { markdown, at: ago(minutes) });
  const share = (minutes: number, who: Person, where: Channel, name: string, content: string | Buffer, comment = "") =>
    who.shareFile(where, { name, content, comment, at: ago(minutes) });

  const plan =
    "**This week**\n- Route planner 2.4 ships on Thursday\n- Fernhill starts its pilot\n- Demo day is Friday";
  const week = say(1700, maya, general, plan);
  for (const person of [theo, ines, june]) person.react(week, "tada");
  const policy = textPdf([
    "Travel policy",
    "Book trains for trips under five hours.",
    "Claim expenses within 30 days.",
  ]);
  share(1500, otto, general, "travel-policy.pdf", policy, "The new travel policy. Short version: take the train.");
  say(260, ines, general, `Fresh screenshots of the new map are in <#${design.id}>, if anyone wants them for slides.`);
  say(35, june, general, "Fernhill just planned their first 100 routes with us :rocket:");

  const slow = say(420, ravi, engineering, "Route search is slow since last night: p95 went from 180 ms to 900 ms.");
  const query = "```\nSELECT * FROM stops\n WHERE depot_id = $1 AND closed_at IS NULL;\n```";
  say(410, theo, slow, `Found it. The migration dropped the index that this uses:\n${query}`);
  say(395, ravi, slow, "Rebuilding it with `CONCURRENTLY` now.");
  maya.react(say(350, ravi, slow, "Done, and p95 is back to 170 ms."), "pray");
  share(
    345,
    ravi,
    engineering,
    "latency.png",
    chartPng([20, 19, 21, 88, 97, 92, 22, 18]),
    "p95 by hour, for the record",
  );
  const review = "[the release checklist](https://docs.example.com/releases/2.4)";
  say(90, theo, engineering, `<@${maya.id}> can you sign off ${review} today? It is the last thing before Thursday.`);

  const ci = workspace.addPerson({ name: "buildbot", realName: "Buildbot", bot: true });
  const fields = [
    { title: "Branch", value: "main", short: true },
    { title: "Failing test", value: "depots/closed-stops", short: true },
  ];
  ci.post(deploys, { at: ago(600), attachments: [{ id: 1, color: "c0264b", title: "Build 1841 failed", fields }] });
  const mrkdwn = (text: string) => ({ type: "mrkdwn", text });
  const blocks = [
    { type: "header", text: { type: "plain_text", text: "Deployed 2.3.9" } },
    { type: "section", fields: [mrkdwn("*Service*\nroute-planner"), mrkdwn("*Took*\n6 minutes")] },
    { type: "context", elements: [mrkdwn(`Started by <@${ravi.id}>`)] },
  ];
  ci.post(deploys, { at: ago(340), text: "Deployed 2.3.9", blocks });
  const notes = "Route planner 2.4\n\n- Plan routes around closed stops\n- Export a day's routes as CSV\n";
  share(120, theo, deploys, "release-notes.txt", notes, "Draft notes for Thursday");

  const wording = say(300, ines, design, `<@${kit.id}> is "Plan my day" clearer than "Optimize" on the main button?`);
  say(280, kit, wording, "Much clearer. Drivers never say *optimize*.");
  const report = say(200, june, support, "Two customers say that the CSV export drops accents:\n> Café becomes Caf");
  say(170, theo, report, "I can reproduce it. The fix will be in 2.4.");
  say(800, otto, leadership, "The budget covers two more engineers from March. Please keep that here for now.");
  say(780, maya, leadership, "Understood. I will draft the job descriptions this week.");
  say(150, noor, fernhill, "Could our second depot join the pilot next week?");
  say(140, june, fernhill, "Of course. I will set it up on Monday.");

  say(60, theo, workspace.dm(theo, maya), "Could I swap on-call with Ravi next week? I am moving house.");
  say(500, ines, workspace.dm(ines, maya), "Do you have ten minutes to look at the map colours?");
  say(490, maya, workspace.dm(ines, maya), "Yes, straight after stand-up.");
  say(45, june, workspace.dm(june, maya, theo), "Who wants to show the Fernhill pilot on Friday?");
}

/** A small company in the middle of its week, with an app installed. */
export function livedInWorkspace(sandbox: Sandbox, options: { name?: string; app?: AppOptions; endsAt?: number } = {}) {
  const workspace = sandbox.addWorkspace({ name: options.name ?? "Larkspur" });
  const people = hire(workspace);
  const app = workspace.addApp(options.app);
  // The app was not there to hear about the past.
  return sandbox.events.silently(() => {
    const bot = workspace.install(app);
    const channels = furnish(workspace, people, bot);
    converse(people, channels, options.endsAt ?? sandbox.now());
    return { workspace, app, bot, admin: people.maya, people, channels };
  });
}
