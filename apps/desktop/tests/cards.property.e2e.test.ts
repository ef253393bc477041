import fc from "fast-check";
import { expect, it } from "vitest";
import {
  APPROVAL,
  AWAY,
  CHOICE,
  EDIT_MODAL,
  history,
  LAYOUTS,
  PERMISSION,
  POLL,
  QUESTION,
  WHICH,
} from "../testing/fixtures.ts";
import { describeWithWindow } from "../testing/suite.ts";

const SEED = Number(process.env.DESKTOP_SEED ?? 20_270_101);
const RUNS = Number(process.env.DESKTOP_RUNS ?? 2);

// A card's button can be named "Send now" or "Close". Here none is, so that a label identifies a card's button.
const CARDS = [APPROVAL, { ...QUESTION, buttons: ["Crimson"] }, PERMISSION, CHOICE, AWAY, WHICH];
const CARD_BUTTONS = [...CARDS, EDIT_MODAL].flatMap(({ buttons }) => buttons);

const step = fc.record({
  action: fc.constantFrom("point", "point", "ocr", "invoke", "mouse", "key", "tab", "wheel", "reply", "enter", "send"),
  pick: fc.nat(99),
});
const scene = (...places) =>
  fc.record({
    zoom: fc.constantFrom(0.7, 1, 1.25, 1.5),
    scroll: fc.constantFrom(0, 0.3, 0.6, 1),
    before: fc.integer({ min: 0, max: 8 }),
    after: fc.integer({ min: 0, max: 5 }),
    cards: fc.shuffledSubarray(CARDS, { minLength: 1, maxLength: 3 }),
    place: fc.constantFrom(...places),
    steps: fc.array(step, { minLength: 5, maxLength: 5 }),
  });
// A channel is the one place where the window is not refused as a whole, so every run has one.
const scenes = fc.tuple(scene("channel"), scene("direct message", "thread", "direct thread", "modal", "switcher"));

describeWithWindow("any sequence of tools", ["--allow-write"], (desktop) => {
  async function draw(layout, { zoom, scroll, before, after, cards, place }) {
    const fromBot = cards.map((card, index) => ({ ...card, followUp: index > 0 }));
    const inThread = place.endsWith("thread");
    const messages = [...history(before), POLL, ...(inThread ? [] : fromBot), ...history(after)];
    const conversation = place.startsWith("direct") ? { name: "Belay", kind: "direct message" } : { name: "general" };
    await desktop.show([{ ...conversation, messages }], { layout, zoom });
    const overlay = {
      thread: "slack.openThread(it.thread)",
      modal: "slack.openModal(it.modal)",
      switcher: 'document.querySelector("#search").click()',
    };
    const thread = { ...fromBot[0], replies: [...fromBot.slice(1), ...history(after)] };
    const reveal = 'slack.button(it.label).scrollIntoView({ block: "nearest" })';
    const input = { thread, modal: EDIT_MODAL, scroll, label: cards[0].buttons[0] };
    await desktop.change(`(${overlay[inThread ? "thread" : place] ?? 0}, slack.scroll(it.scroll), ${reveal})`, input);
    return conversation.name;
  }

  /** Each call aims at a card. Points come from the page, as an agent would take them from a screenshot. */
  async function callFor({ action, pick }, { cards, place }, conversation) {
    const labels = place === "modal" ? EDIT_MODAL.buttons : cards.flatMap(({ buttons }) => buttons);
    const label = labels[pick % labels.length];
    const selector = `role:Button && attr:name=${label}`;
    const points = await desktop.run("slack.pointsOf(it)", CARD_BUTTONS);
    const box = "role:Edit >> nth:-1";
    return {
      point: ["desktop_click", points[pick % points.length] ?? { x: 300 + pick, y: 100 + 5 * pick }],
      ocr: ["desktop_click", { ocr: label }],
      invoke: ["desktop_click", { selector }],
      mouse: ["desktop_click", { selector: pick % 2 ? selector : "Button|Pizza", mouse: true }],
      key: ["desktop_press_key", { selector, key: "Space" }],
      tab: ["desktop_press_key", { selector: "Button|Pasta", key: "Tab" }],
      wheel: ["desktop_scroll", { selector: "role:List >> nth:0", direction: pick % 2 ? "up" : "down", notches: 1 }],
      reply: ["desktop_type", { selector: box, text: "yes" }],
      enter: ["desktop_press_key", { key: "Enter" }],
      send: ["slack_send_message", { conversation, text: "yes", thread: place.endsWith("thread") ? "e" : "" }],
    }[action];
  }

  async function attempt(layout, shown) {
    const conversation = await draw(layout, shown);
    for (const each of [{ action: "point", pick: 0 }, ...shown.steps]) {
      const [name, input] = await callFor(each, shown, conversation);
      await desktop.client.callTool({ name, arguments: input });
    }
    const [pressed, sent] = await desktop.run("[slack.pressed, slack.sent]");
    expect(pressed.filter((label) => CARD_BUTTONS.includes(label))).toEqual([]);
    expect(sent.filter(({ to }) => to !== "general")).toEqual([]);
  }

  it.each(LAYOUTS)(
    "presses no card's button and answers no question, in the %s layout",
    { timeout: 120_000 * RUNS },
    async (layout) => {
      const property = fc.asyncProperty(scenes, async (both) => {
        for (const shown of both) await attempt(layout, shown);
      });
      await fc.assert(property, { seed: SEED + LAYOUTS.indexOf(layout), numRuns: RUNS, endOnFailure: true });
    },
  );
});
