import type { Channel } from "../model/channel.ts";
import type { Message } from "../model/message.ts";
import type { Person } from "../model/person.ts";
import { unescapeText } from "../text/mrkdwn.ts";

type Test<T> = (item: T) => boolean;
const DAY_MICROS = 86_400e6;

/** Reads `<@U…>`, `<#C…|name>`, `@name`, `#name` and bare forms alike. */
const bare = (value: string) => value.replace(/^<?[@#]?|(\|.*)?>$/g, "").toLowerCase();

function isPerson(value: string, me: Person): Test<Person> {
  const wanted = bare(value);
  if (wanted === "me") return (person) => person === me;
  return ({ id, name, displayName, realName }) =>
    [id, name, displayName, realName].some((each) => each.toLowerCase() === wanted);
}

function channelTest(modifier: string, value: string, me: Person): Test<Channel> | undefined {
  const is = isPerson(value, me);
  if (modifier === "is" && value === "dm") return (channel) => !channel.named;
  if (modifier === "to" && is(me)) return (channel) => !channel.named;
  if (modifier !== "in" && modifier !== "to") return undefined;
  const wanted = bare(value);
  return (channel) =>
    channel.id.toLowerCase() === wanted || (channel.kind === "im" ? is(channel.other(me)) : channel.name === wanted);
}

function messageTest(modifier: string, value: string, me: Person): Test<Message> | undefined {
  const is = isPerson(value, me);
  const day = Date.parse(value) * 1000;
  switch (modifier) {
    case "from":
      return (message) => is(message.author);
    case "to":
      return (message) => !is(message.author);
    case "with":
      return (message) => {
        const root = message.parent ?? message;
        if (!message.channel.named) return message.channel.members.list.some(is);
        return root.replies.length > 0 && [root, ...root.replies].some((each) => is(each.author));
      };
    case "is":
      return value === "dm" ? undefined : (message) => value === "thread" && message.json.thread_ts !== undefined;
    case "has":
      if (value === "link") return (message) => message.text.includes("<http");
      if (value === "file") return (message) => message.json.files !== undefined;
      return (message) => message.reactions.some(({ name }) => value === "reaction" || value === `:${name}:`);
    case "before":
      return (message) => message.micros < day;
    case "after":
      return (message) => message.micros >= day + DAY_MICROS;
    case "on":
      return (message) => message.micros >= day && message.micros < day + DAY_MICROS;
    default:
      return undefined;
  }
}

/** Alternatives of one modifier, such as two `in:`, widen a search; different modifiers narrow it. */
class Conditions<T> {
  readonly #groups = new Map<string, Test<T>[]>();

  add(modifier: string, negated: boolean, test: Test<T> | undefined): void {
    if (!test) return;
    const key = !negated && ["in", "from"].includes(modifier) ? modifier : String(this.#groups.size);
    this.#groups.set(key, [...(this.#groups.get(key) ?? []), negated ? (item) => !test(item) : test]);
  }

  pass(item: T): boolean {
    for (const tests of this.#groups.values()) if (!tests.some((test) => test(item))) return false;
    return true;
  }
}

/** A search as people type it: words, "phrases", -exclusions, OR and modifiers. */
export class Query {
  readonly channels = new Conditions<Channel>();
  readonly messages = new Conditions<Message>();
  readonly #alternatives: { word: string; negated: boolean }[][] = [[]];

  constructor(query: string, me: Person) {
    const parts = query.matchAll(/(-?)(?:(in|from|to|with|is|has|before|after|on):)?("[^"]*"|<[^>]*>|\S+)/g);
    const { searchNegation } = me.home.world.switches;
    for (const [whole, minus, modifier, raw = ""] of parts) {
      const value = raw.replaceAll('"', "");
      const negated = minus === "-";
      if (negated && modifier === "in" && searchNegation !== "excludes") {
        if (searchNegation === "word") this.#alternatives.at(-1)?.push({ word: whole.toLowerCase(), negated: false });
      } else if (modifier) {
        this.channels.add(modifier, negated, channelTest(modifier, value, me));
        this.messages.add(modifier, negated, messageTest(modifier, value, me));
      } else if (raw === "OR") this.#alternatives.push([]);
      else this.#alternatives.at(-1)?.push({ word: value.replace(/^(<[@#]\w+).*|\*$/, "$1").toLowerCase(), negated });
    }
  }

  /** How often the words occur, plus one; zero where the text does not match. */
  score(text: string): number {
    const lower = unescapeText(text).toLowerCase();
    const words = this.#alternatives.find((all) => all.every(({ word, negated }) => lower.includes(word) !== negated));
    return words?.reduce((sum, { word }) => sum + lower.split(word).length - 1, 1) ?? 0;
  }
}
