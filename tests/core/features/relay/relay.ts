import { joinRelay, offerRelay, setAway } from "@belay/core";
import { tickets } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { wordsOn } from "../../../support/cards.ts";
import { until } from "../../../support/index.ts";
import { ledgerOf } from "../../../support/records.ts";

export const bash = (command: string) => ({ tool: "Bash", input: JSON.stringify({ command }) });

export const labelsOf = (card) => card.buttons.map(({ label }) => label);

/** A workspace in which Ben has the relay on and is away, and his agent's hooks as Claude Code sends them. */
export async function relayed(belay, { away = true, ...terms } = {}) {
  const acme = await belay.addWorkspace();
  const { ben } = acme.people;
  await offerRelay(belay.core, await acme.operator(), true);
  const agent = await acme.connect(ben, terms);
  const actor = async () => ({ workspace: await acme.row(), member: (await acme.member(ben)).member });
  await joinRelay(belay.core, await actor(), true);
  if (away) await setAway(belay.core, await actor(), true);
  const dm = acme.team.dm(acme.bot, ben);
  const cards = () => dm.all.filter((message) => wordsOn(message).startsWith("Belay relay:"));

  async function hook(event: string, fields = {}, { client = agent.client, signal = undefined } = {}) {
    const args = { event, session: "one", folder: "/home/ben/shop", seconds: 3600, ...fields };
    const { content } = await client.callTool({ name: "belay_hook", arguments: args }, { signal });
    return JSON.parse(content[0].text);
  }

  return {
    ...{ acme, ben, agent, actor, dm, cards, hook },
    card: (index: number) => until(() => cards()[index]),
    /** Starts a hook that will be held, and gives its card. */
    async held(...call: Parameters<typeof hook>) {
      const before = cards().length;
      const output = hook(...call);
      const card = await until(() => cards()[before]);
      // Slack has the card a moment before Belay has stored where it is.
      await until(() => belay.core.db.$count(tickets, and(eq(tickets.workspaceId, acme.id), eq(tickets.ts, card.ts))));
      return { output, card };
    },
    says: (message, words: string) => until(() => wordsOn(message).includes(words)),
    /** The bot's notices that a reply was not passed on. */
    notices: () => dm.all.filter(({ text }) => text.includes("not passed on.")).map(({ text }) => text),
    decisions: async () =>
      (await ledgerOf(belay.core, acme.id)).filter(({ tool }) =>
        /^relay\.(allow|deny|answer|continue|press)/.test(tool),
      ),
  };
}
