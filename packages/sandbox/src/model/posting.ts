import type { Channel } from "./channel.ts";
import type { Json } from "./json.ts";
import type { Person } from "./person.ts";

/** Slack's roles. `ra` reaches down to restricted accounts, that is guests, so it is everyone. */
const ROLES: Record<string, (person: Person) => boolean> = {
  owner: (person) => person.owner,
  admin: (person) => person.admin,
  regular: (person) => !person.guest,
  ra: () => true,
};

/** Who may post: anyone with one of the roles in `type`, and the people in `user`. */
export interface PostingRule {
  type?: string[];
  user?: Person[];
}

export const allows = ({ type = [], user = [] }: PostingRule, person: Person): boolean =>
  type.length + user.length === 0 || user.includes(person) || type.some((role) => ROLES[role]?.(person));

const ruleJson = (rule?: PostingRule) => rule && { type: rule.type ?? [], user: rule.user?.map(({ id }) => id) };

/** The fields of a conversation that tell who may post. */
export function postingFields({ postingRule, threadsRule, readOnly, restrictedMentions }: Channel): Json {
  const properties = {
    posting_restricted_to: ruleJson(postingRule),
    threads_restricted_to: ruleJson(threadsRule),
    ...Object.fromEntries(restrictedMentions.map((crowd) => [`at_${crowd}_restricted`, true])),
  };
  const any = postingRule || threadsRule || restrictedMentions.length > 0;
  return { is_read_only: readOnly || undefined, properties: any ? properties : undefined };
}
