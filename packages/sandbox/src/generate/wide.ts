import type { AppOptions } from "../model/app.ts";
import type { Person } from "../model/person.ts";
import { Random } from "../model/random.ts";
import type { Sandbox } from "../sandbox.ts";
import { hugeWorkspace } from "./huge.ts";
import type { Planted } from "./planted.ts";
import { type Ending, Timeline } from "./timeline.ts";
import { remark, thing } from "./words.ts";
import { writerAt } from "./writer.ts";

export interface WideOptions extends Ending {
  name?: string;
  app?: AppOptions;
  seed?: number;
  members?: number;
  /** Each member is in this many. A tenth of them are DMs. */
  conversations?: number;
}

const COLLEAGUES = 100;
const MESSAGES_A_CHANNEL = 6;

/**
 * A day in a workspace whose members are each in many conversations, of which a third have news. The app's bot is in
 * none. `planted` has three mentions and two DMs for each member.
 */
export function wideWorkspace(sandbox: Sandbox, options: WideOptions = {}) {
  const { name = "Wide", seed = 1, members: count = 1, conversations = 1000, endsAt = sandbox.now() } = options;
  const random = new Random(seed);
  const { say } = writerAt(endsAt);
  const today = () => 1 + random.next() * 21;
  const dms = Math.min(COLLEAGUES, Math.max(2, Math.round(conversations / 10)));
  // One of each member's channels is #general.
  const joined = conversations - dms - 1;
  const channelCount = count > 1 ? 2 * joined : joined;
  const workspace = hugeWorkspace(sandbox, { name, people: COLLEAGUES, channels: channelCount, seed });
  const colleagues = [...workspace.people];
  const channels = [...workspace.channels.values()].filter((channel) => channel !== workspace.general);
  const timeline = new Timeline(workspace, endsAt);
  const regulars = new Map(channels.map((channel) => [channel, [...channel.members]]));

  function dayOf(member: Person): Planted[] {
    const own = random.shuffled(channels).slice(0, joined);
    for (const channel of own) channel.add(member);
    const talks = random
      .shuffled(colleagues)
      .slice(0, dms)
      .map((colleague) => workspace.dm(colleague, member));
    const mentions = own.slice(0, 3).map((channel) => {
      const text = `<@${member.id}> I need your yes on ${thing(random)}.`;
      return {
        kind: "mention" as const,
        message: say(today(), random.pick(regulars.get(channel) ?? []), channel, text),
      };
    });
    const direct = talks.slice(0, 2).map((dm) => {
      return {
        kind: "dm" as const,
        message: say(today(), dm.other(member), dm, `Can you call me about ${thing(random)}?`),
      };
    });
    return [...mentions, ...direct].map((item) => ({ ...item, member, handled: false }));
  }

  return sandbox.events.silently(() => {
    const app = workspace.addApp(options.app);
    const bot = workspace.install(app);
    const members = Array.from({ length: count }, (_, n) => workspace.addPerson({ name: `member${n + 1}` }));
    for (const [channel, authors] of [...regulars].filter((_, n) => n % 3 === 0)) {
      for (let n = 0; n < MESSAGES_A_CHANNEL; n++) say(today(), random.pick(authors), channel, remark(random));
    }
    const planted = members.flatMap(dayOf);
    timeline.rewind();
    return { workspace, app, bot, members, planted, play: timeline.play.bind(timeline) };
  });
}
