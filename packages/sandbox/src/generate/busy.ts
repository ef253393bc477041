import type { AppOptions } from "../model/app.ts";
import { Random } from "../model/random.ts";
import type { Sandbox } from "../sandbox.ts";
import { growCompany } from "./company.ts";
import { livedInWorkspace } from "./lived-in.ts";
import { addNoise } from "./noise.ts";
import { plantItems } from "./planted.ts";
import { addStories } from "./stories.ts";
import { type Ending, Timeline } from "./timeline.ts";
import { writerAt } from "./writer.ts";

/**
 * The lived-in company at twenty members, with two weeks of history. `planted` records what each member must not miss,
 * and `stories` holds the other things that a working day asks about. The seed varies the noise, who is in which
 * channel, and where and when items are planted.
 */
export function busyWorkspace(
  sandbox: Sandbox,
  options: Ending & { name?: string; app?: AppOptions; seed?: number } = {},
) {
  const { endsAt = sandbox.now() } = options;
  const small = livedInWorkspace(sandbox, { ...options, endsAt });
  const random = new Random(options.seed ?? 1);
  const writer = writerAt(endsAt);
  const timeline = new Timeline(small.workspace, endsAt);
  return sandbox.events.silently(() => {
    const company = growCompany(small, random);
    addNoise(company, writer, random);
    const stories = addStories(company, writer, random);
    const planted = plantItems(company, writer, random);
    timeline.rewind();
    return { ...small, ...company, stories, planted, play: timeline.play.bind(timeline) };
  });
}
