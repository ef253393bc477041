import type { AppOptions } from "../../model/app.ts";
import { toTs } from "../../model/message.ts";
import { Random } from "../../model/random.ts";
import type { Sandbox } from "../../sandbox.ts";
import { type Ending, Timeline } from "../timeline.ts";
import { writeNeedless } from "./needless.ts";
import { writeNeeds } from "./needs.ts";
import { writeNoise } from "./noise.ts";
import { DAYS_AWAY, sceneOf } from "./scene.ts";
import { hire, openChannels } from "./staff.ts";
import { writeStories } from "./stories.ts";

/**
 * A company of 150, on the morning when one `member` is back from two weeks away. They are in 90 channels and 44 DMs.
 * `needs` is all that they must act on, `needless` only looks so, and `stories` has the answers to other questions. The
 * seed varies names, who is where, and where and when things are said.
 */
export function untidyWorkspace(
  sandbox: Sandbox,
  options: Ending & { name?: string; app?: AppOptions; seed?: number } = {},
) {
  const { name = "Tidewater", seed = 1, endsAt = sandbox.now() } = options;
  const random = new Random(seed);
  const workspace = sandbox.addWorkspace({ name });
  const timeline = new Timeline(workspace, endsAt);
  return sandbox.events.silently(() => {
    const staff = hire(workspace, random);
    const app = workspace.addApp(options.app);
    const bot = workspace.install(app);
    const channels = openChannels(workspace, staff, bot, random);
    const scene = sceneOf(staff, channels, timeline, random);
    const truth = { needs: writeNeeds(scene), needless: writeNeedless(scene), stories: writeStories(scene) };
    const { quiet } = writeNoise(scene);
    const leftAt = endsAt - DAYS_AWAY * 86_400_000;
    for (const channel of staff.member.channels) channel.readMarks.set(staff.member, toTs(Math.floor(leftAt) * 1000));
    timeline.rewind();
    const play = timeline.play.bind(timeline);
    return { workspace, app, bot, people: staff, channels: { ...channels, quiet }, ...truth, leftAt, play };
  });
}
