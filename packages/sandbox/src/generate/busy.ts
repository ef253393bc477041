import type { AppOptions } from "../model/app.ts";
import { Random } from "../model/random.ts";
import type { Sandbox } from "../sandbox.ts";
import { growCompany } from "./company.ts";
import { livedInWorkspace } from "./lived-in.ts";
import { addNoise } from "./noise.ts";
import { plantItems } from "./planted.ts";
import { addStories } from "./stories.ts";
import { writerAt } from "./writer.ts";

/**
 * The lived-in company at twenty members, with two weeks of history. `planted` records what each member must not miss,
 * and `stories` holds the other things that a working day asks about. The seed varies the noise, who is in which
 * channel, and where and when items are planted.
 */
export function busyWorkspace(sandbox: Sandbox, options: { name?: string; app?: AppOptions; seed?: number } = {}) {
  const small = livedInWorkspace(sandbox, options);
  const random = new Random(options.seed ?? 1);
  const writer = writerAt(sandbox.now());
  const silence = sandbox.events.drop({ times: Number.POSITIVE_INFINITY });
  const company = growCompany(small, random);
  addNoise(company, writer, random);
  const stories = addStories(company, writer, random);
  const planted = plantItems(company, writer, random);
  silence.remove();
  return { ...small, ...company, stories, planted };
}
