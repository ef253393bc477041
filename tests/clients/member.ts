import { expect } from "vitest";
import { site } from "../gateway/cli/site.ts";
import { wordsOn } from "../support/cards.ts";
import { signIn, throughSlack, visitor } from "../support/sign-in.ts";
import { until } from "../support/waiting.ts";

const unescaped = (html: string) =>
  html.replaceAll("&gt;", ">").replaceAll("&#39;", "'").replaceAll("&quot;", '"').replaceAll("&amp;", "&");

/** The built gateway, and Ana, who has turned the relay on in its console. */
export async function memberWithRelay() {
  const { serve, addWorkspace, env } = await site();
  await serve();
  const { people, team, bot, app, channels } = await addWorkspace("acme");
  await app.verifyEvents();
  const { ana } = people;
  const browser = visitor();
  const home = `${env.BELAY_URL}/w/acme`;
  await throughSlack(browser, await browser.go(`${home}/signin`), ana);
  for (const form of ["settings/relay/on", "relay/on"])
    expect((await browser.go(`${home}/${form}`, {})).status).toBe(303);
  const page = unescaped((await browser.go(home)).text);
  const dm = team.dm(bot, ana);
  let seen = 0;

  return {
    ana,
    dm,
    channels,
    /** The command under this label on the Connect page. */
    command: (label: string) => new RegExp(`>${label}</span><button[^>]*><code>(.*?)</code>`).exec(page)[1],
    /** Takes a client's sign-in from the address that it prints, and gives where the browser ends up. */
    async signInAt(terminal) {
      const [url] = await terminal.shows(/http:\S+\/oauth\/authorize\?\S+/);
      const choices = { identities: ["me", "bot"], level: "send", approval: "never" };
      return (await signIn(url, ana, choices, browser)).href;
    },
    async switchAway(state: "on" | "off") {
      ana.post(dm, `away ${state}`);
      await until(() => dm.messages.at(-1).text.startsWith(`Away is ${state}`));
    },
    async lowerToReading() {
      const [change] = /connections\/\w+\/change/.exec((await browser.go(`${home}/connections`)).text);
      expect((await browser.go(`${home}/${change}`, { level: "read", approval: "never" })).status).toBe(303);
    },
    /** The next card, which must show these words. */
    async card(words: string) {
      const card = await until(
        () => dm.all.filter((message) => wordsOn(message).startsWith("Belay relay:"))[seen],
        60_000,
      );
      seen++;
      expect(wordsOn(card)).toContain(words);
      return card;
    },
    says: (card, words: string) => until(() => wordsOn(card).includes(words)),
  };
}
