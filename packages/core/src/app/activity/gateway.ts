import { workspaces } from "@belay/db";
import { isNotNull } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";

export async function anyWorkspaceIsSetUp(core: Core): Promise<boolean> {
  return (await core.db.$count(workspaces, isNotNull(workspaces.setupDoneAt))) > 0;
}
