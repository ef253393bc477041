import { pageUrl } from "../../platform/core/core.ts";
import { goneGroups } from "../../policy/rules/list.ts";
import { type Checker, fail } from "./check.ts";

export const checkRules: Checker = async (core, actor) => {
  const gone = await goneGroups(core, actor);
  if (gone.length === 0) return undefined;
  return fail(
    `a rule names a user group that Slack no longer shows (${gone.join(", ")}), so it binds every member`,
    "Enable the group again in Slack, or remove the rule.",
    pageUrl(core, actor.workspace, "/rules"),
  );
};
