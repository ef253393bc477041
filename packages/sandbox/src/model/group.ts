import type { Json } from "./json.ts";
import type { Person } from "./person.ts";
import type { Workspace } from "./workspace.ts";

export interface GroupOptions {
  handle: string;
  name?: string;
  members?: Person[];
}

/** A user group. */
export class Group {
  readonly id: string;
  readonly handle: string;
  readonly name: string;
  members: Person[];
  /** In seconds, or 0 while it is enabled. */
  disabledAt = 0;
  readonly #workspace: Workspace;

  constructor(workspace: Workspace, { handle, name = handle, members = [] }: GroupOptions) {
    this.#workspace = workspace;
    this.id = workspace.world.id("S");
    this.handle = handle;
    this.name = name;
    this.members = members;
  }

  set(members: Person[]): void {
    const missing = (from: Person[], to: Person[]) => from.filter((one) => !to.includes(one)).map(({ id }) => id);
    const change = { added_users: missing(members, this.members), removed_users: missing(this.members, members) };
    const before = this.members;
    this.members = members;
    const workspace = this.#workspace;
    workspace.emit({ type: "subteam_members_changed", subteam_id: this.id, team_id: workspace.id, ...change });
    workspace.emit({ type: "subteam_updated", subteam: this.toJSON() });
    for (const only of new Set([...before, ...members])) {
      if (before.includes(only) === members.includes(only)) continue;
      const type = members.includes(only) ? "subteam_self_added" : "subteam_self_removed";
      workspace.world.events.emit([workspace], { type, subteam_id: this.id }, { only });
    }
  }

  /** Slack then lists it only when asked to `include_disabled`. */
  disable(): void {
    this.disabledAt = Math.floor(this.#workspace.world.now() / 1000);
    this.#workspace.emit({ type: "subteam_updated", subteam: this.toJSON() });
  }

  toJSON(): Json {
    const { id, name, handle } = this;
    const users = this.members.map((member) => member.id);
    const team_id = this.#workspace.id;
    return {
      id,
      team_id,
      is_usergroup: true,
      name,
      handle,
      date_delete: this.disabledAt,
      users,
      user_count: users.length,
    };
  }
}
