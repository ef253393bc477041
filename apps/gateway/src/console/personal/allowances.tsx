import { type ListedAllowance, listAllowances, placeNames } from "@belay/core";
import { Form, Item, Time } from "../../pages/index.ts";
import type { Visit } from "../visit.ts";
import { reasonText } from "../words.ts";

const ownerOf = ({ connectionKind, connectionName: name }: ListedAllowance) =>
  ({ key: `The key ${name}`, console: "The Playground", grant: name })[connectionKind];

/** The viewer's standing allowances, and a row that shows one connection's and removes them. `base` takes the post. */
export async function loadAllowances({ core, actor }: Visit, base: string) {
  const all = await listAllowances(core, actor);
  const nameOf = await placeNames(
    core,
    actor,
    all.flatMap(({ source, conversations }) => [source ?? [], conversations].flat()),
  );

  /** One line for each reason, place and press, however many private conversations the press named. */
  function linesOf(allowances: ListedAllowance[]) {
    const lines = new Map<string, ListedAllowance & { sources: string[] }>();
    for (const allowance of allowances) {
      const key = [allowance.code, allowance.conversations, allowance.expiresAt].join(" ");
      const sources = [lines.get(key)?.sources ?? [], allowance.source ?? []].flat();
      lines.set(key, { ...allowance, sources });
    }
    return [...lines.values()].map(({ code, sources, conversations, expiresAt }) => (
      <span class="line">
        {reasonText(code)}
        {sources.length > 0 && ` of ${sources.map(nameOf).join(", ")}`},{" "}
        {conversations.length > 0 ? `in ${conversations.map(nameOf).join(", ")}` : "anywhere"}: ends{" "}
        <Time at={expiresAt} now={core.now()} />
      </span>
    ));
  }

  function rowOf(id: string, title = "Allowed without asking") {
    const lines = linesOf(all.filter(({ connectionId }) => connectionId === id));
    const clear = <Form action={`${base}/${id}/clear`} submit="Ask me again" kind="plain" compact />;
    return lines.length > 0 && <Item icon="clock" tone="warn" title={title} text={lines} actions={clear} />;
  }

  /** A row for each connection that passes the test, under its own name. */
  function rowsWhere(test: (allowance: ListedAllowance) => boolean) {
    const owners = new Map(all.filter(test).map((allowance) => [allowance.connectionId, ownerOf(allowance)]));
    return [...owners].map(([id, owner]) => rowOf(id, `${owner} is allowed without asking`));
  }

  return { rowOf, rowsWhere };
}
