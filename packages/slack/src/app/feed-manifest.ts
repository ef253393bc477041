const KINDS = ["channels", "groups", "im", "mpim"];

/** Slack sends an event only on behalf of someone who granted its scope. The feed reads nothing with them. */
export const FEED_SCOPES = [...KINDS.flatMap((kind) => [`${kind}:history`, `${kind}:read`]), "reactions:read"];

const FEED_EVENTS = [
  ...KINDS.map((kind) => `message.${kind}`),
  "reaction_added",
  "reaction_removed",
  "member_joined_channel",
  "member_left_channel",
  "channel_left",
  "group_left",
  "im_created",
  ...["channel", "group", "im"].map((kind) => `${kind}_history_changed`),
  "channel_id_changed",
  "tokens_revoked",
  "app_uninstalled",
];

/** A workspace's second Slack app. It has no bot and takes no button presses: it only listens, for those who agree. */
export function feedManifest(o: { belayUrl: string; slug: string; events: "http" | "socket"; rotation: boolean }) {
  const base = `${o.belayUrl.replace(/\/$/, "")}/slack/${o.slug}/feed`;
  return {
    display_information: {
      name: "Belay feed",
      description:
        "Tells Belay what is new in your conversations, so that your agents catch up at once. It cannot write.",
      background_color: "#1f2a37",
    },
    oauth_config: { redirect_urls: [`${base}/callback`], scopes: { user: [...FEED_SCOPES] } },
    settings: {
      event_subscriptions: {
        ...(o.events === "http" && { request_url: `${base}/events` }),
        user_events: [...FEED_EVENTS],
      },
      socket_mode_enabled: o.events === "socket",
      token_rotation_enabled: o.rotation,
    },
  };
}
