import { type Level, pageUrl, startFeedSignIn, switchFeedOff } from "@belay/core";
import { FEED_GAIN, feedTerms } from "../../oauth/feed-words.ts";
import { Card, Dialog, Form, Time } from "../../pages/index.ts";
import { markBrowser, rememberOrigin } from "../../signin/cookies.ts";
import type { Routes, Visit } from "../visit.ts";

/** A member's own switch. `level` is how far agents may act as them. */
export function OwnFeed({ visit: { core, actor, path }, level }: { visit: Visit; level: Level | undefined }) {
  const { feedSince } = actor.member;
  const terms = <p class="small">{feedTerms(actor.workspace).join(" ")}</p>;
  if (feedSince !== null) {
    const off = (
      <Dialog
        button="Switch off"
        title="Switch the feed off for you?"
        action={path("/me/feed/off")}
        kind="danger"
        compact
      >
        <p>Slack stops sending Belay your conversations on your behalf, and your part of the index is erased.</p>
        <p>Your agents stay connected. Their catch-ups become slower, and they can wait only where the bot is.</p>
      </Dialog>
    );
    const text = ["On for you. You agreed ", <Time at={feedSince} now={core.now()} />, `. ${FEED_GAIN}`];
    return (
      <Card icon="activity" tone="good" title="Feed" text={text} actions={off}>
        {terms}
      </Card>
    );
  }
  const on = level && <Form action={path("/me/feed/on")} submit="Switch on at Slack" compact />;
  const text = `Off for you${level ? "" : ", and it needs your account connected first"}. With it, y${FEED_GAIN.slice(1)}`;
  return (
    <Card icon="activity" title="Feed" text={text} actions={on}>
      {terms}
    </Card>
  );
}

export function ownFeedRoutes(routes: Routes, again: (visit: Visit) => Promise<Response>): void {
  routes.post(
    "/me/feed/on",
    async ({ c, core, actor, done }) => {
      if (actor.member.feedSince !== null) return done("", "The feed is on already.");
      const next = pageUrl(core, actor.workspace);
      const slack = await startFeedSignIn(core, actor, markBrowser(c, core), { next });
      rememberOrigin(c, core, actor.workspace, next);
      return c.redirect(slack, 303);
    },
    again,
  );
  routes.post(
    "/me/feed/off",
    async ({ core, actor, done }) => {
      await switchFeedOff(core, actor);
      return done("", "The feed is off for you.");
    },
    again,
  );
}
