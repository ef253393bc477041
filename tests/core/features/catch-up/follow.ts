export const cursorIn = (text) => /^\[More: cursor (\S+)\]$/m.exec(text)?.[1];

/** How often a message stands in a result. Two conversations can hold the same ts, so its first word must match too. */
export function timesIn(result, { ts, text = "" }) {
  const [word = ""] = /[a-z]{2,}/i.exec(text.replace(/<[^>]*>/g, "")) ?? [];
  return result.split("\n").filter((line) => line.startsWith(`${ts} `) && line.includes(word)).length;
}

const SECTION =
  /^(?=\[(?:Needs you|You responded|To everyone|From apps|New in the channels asked for|What you wrote)\]$)/m;

/** One section of a result, or of several pages. */
export const sectionIn = (text, name) =>
  text
    .split(SECTION)
    .filter((part) => part.startsWith(`[${name}]`))
    .join("");

/** What a result gives but for the items to which the member has responded. */
export const unansweredIn = (text) =>
  text
    .split(SECTION)
    .filter((part) => !part.startsWith("[You responded]"))
    .join("");

/** The pages of a catch-up, with a minute between them for Slack's limits. */
export async function follow(belay, agent, args = {}, most = 200) {
  const pages = [];
  do {
    if (pages.length > 0) await belay.advance(61_000);
    const { text, isError } = await agent.call("slack_catch_up", {
      ...args,
      cursor: cursorIn(pages.at(-1) ?? "") ?? args.cursor,
    });
    if (isError) throw new Error(text);
    pages.push(text);
  } while (cursorIn(pages.at(-1)) && pages.length < most);
  return pages;
}
