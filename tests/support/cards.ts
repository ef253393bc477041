import { setTimeout } from "node:timers/promises";
import type { Bot, Message, Person, Workspace } from "@belay/sandbox";

/** All the words on a card, as a person reads them. */
export function wordsOn(card: Message): string {
  const texts: string[] = [];
  JSON.stringify(card.json.blocks, (key, value) => {
    if (key === "text" && typeof value === "string") texts.push(value);
    return value;
  });
  return texts.join("\n");
}

/** A person at their DM with the bot, where their approval cards arrive. */
export function approver({ team, bot }: { team: Workspace; bot: Bot }, person: Person) {
  const cards = () => team.dm(bot, person).messages.filter((message) => wordsOn(message).startsWith("Belay approval"));

  /** Makes a call, and gives its card if one arrives before it returns. */
  async function watch<Result>(call: () => Promise<Result>) {
    const before = cards().length;
    let returned = false;
    const result = call().finally(() => {
      returned = true;
    });
    while (!returned && cards().length === before) await setTimeout(10);
    return { card: cards()[before], result };
  }

  return {
    cards,
    watch,
    /** Makes a call and, if it is held, presses this button. `shown` is what the card said before the press. */
    async answer<Result>(label: string, call: () => Promise<Result>) {
      const { card, result } = await watch(call);
      const shown = card && wordsOn(card);
      if (card) await person.press(card, label);
      return { card, shown, result: await result };
    },
  };
}
