import type { Workspace } from "@belay/core";

const INDEX_DAYS = 30;

export const FEED_GAIN = "Your agents catch up at once, and can wait for a message in any of your conversations.";

/** What a member agrees to, in the same words on the consent page and on Connect. */
export function feedTerms({ settings }: Workspace): string[] {
  const days = Math.min(INDEX_DAYS, settings.retentionDays);
  return [
    "Slack sends Belay every new message, edit and reaction in your channels and DMs, private ones too.",
    `Belay stores only their IDs and times, for ${days === 1 ? "a day" : `${days} days`}. ` +
      "The text of those that concern you is held in memory, for up to four days.",
    "Whoever manages the feed's app at Slack could receive these messages too.",
  ];
}
