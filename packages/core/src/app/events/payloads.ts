import { z } from "zod";

import { slackId as id, slackTs as ts } from "../../features/index/changes.ts";

/** Events name a channel by its ID or by an object. */
const channel = z.union([id, z.object({ id }).transform((named) => named.id)]);
const text = z.string().regex(/^[^\0]*$/);

/** Only the parts that Belay acts on. The team that a payload names is not among them: the route has settled that. */
export const ENVELOPE = z.object({
  type: z.literal("event_callback"),
  event_time: z
    .number()
    .min(0)
    .max(2 ** 33)
    .catch(0),
  event: z.looseObject({ type: z.string() }),
  authorizations: z
    .array(z.object({ user_id: id.optional() }))
    .optional()
    .catch(undefined),
});

/** Slack has passed its hourly cap on events, and is dropping them. */
export const RATE_LIMITED = z.object({ type: z.literal("app_rate_limited") });
export const ABOUT_CHANNEL = z.object({ channel });
export const ID_CHANGE = z.object({ old_channel_id: id, new_channel_id: id });
export const MEMBERSHIP = z.object({ user: id, channel: id.optional() });
export const ABOUT_PERSON = z.object({
  user: z.looseObject({
    id,
    name: z.string().optional(),
    real_name: z.string().optional(),
    profile: z.looseObject({ real_name: z.string().optional(), display_name: z.string().optional() }).optional(),
    enterprise_user: z.looseObject({ teams: z.array(id).optional() }).optional(),
  }),
});
export const REVOCATION = z.object({
  tokens: z.object({ oauth: z.array(id).default([]), bot: z.array(id).default([]) }),
});

export const PRESS = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id }),
  container: z.object({ channel_id: id.optional(), message_ts: ts.optional() }).optional(),
  trigger_id: text.optional(),
  actions: z.array(z.object({ action_id: text, value: text.default("") })).max(25),
});

/** An input block's state holds its one element. */
const input = z
  .record(z.string(), z.object({ value: text.nullish(), selected_option: z.object({ value: text }).nullish() }))
  .transform((elements) => Object.values(elements).map((state) => state.value ?? state.selected_option?.value)[0]);

export const SUBMISSION = z
  .object({
    type: z.literal("view_submission"),
    user: z.object({ id }),
    view: z.object({
      callback_id: text,
      private_metadata: text,
      state: z.object({ values: z.record(z.string(), input) }),
    }),
  })
  .transform(({ user, view }) => ({
    user: user.id,
    callbackId: view.callback_id,
    metadata: view.private_metadata,
    values: view.state.values,
  }));
