import { Random } from "../model/random.ts";
import type { Workspace } from "../model/workspace.ts";
import type { Sandbox } from "../sandbox.ts";
import { AREAS, FIRST_NAMES, LAST_NAMES, TOPICS, ZONES } from "./words.ts";

/** A workspace with this many people and channels besides #general. One channel in ten is private. */
export function hugeWorkspace(
  sandbox: Sandbox,
  { name = "Huge", people = 20_000, channels = 5000, seed = 1 } = {},
): Workspace {
  const random = new Random(seed);
  const workspace = sandbox.addWorkspace({ name });
  const used = new Map<string, number>();
  const unique = (base: string, joint: string) => {
    const count = (used.get(base) ?? 0) + 1;
    used.set(base, count);
    return count === 1 ? base : `${base}${joint}${count}`;
  };

  for (let made = 0; made < people; made++) {
    const realName = `${random.pick(FIRST_NAMES)} ${random.pick(LAST_NAMES)}`;
    const handle = unique(realName.toLowerCase().replace(" ", "."), "");
    workspace.addPerson({ name: handle, realName, tz: random.pick(ZONES) });
  }
  for (let made = 0; made < channels; made++) {
    const topic = random.pick(TOPICS);
    workspace.addChannel({
      name: unique(`${random.pick(AREAS)}-${topic}`, "-"),
      purpose: `Work on ${topic}`,
      private: made % 10 === 9,
      members: Array.from({ length: people && random.between(2, 8) }, () => random.pick(workspace.people)),
    });
  }
  return workspace;
}
