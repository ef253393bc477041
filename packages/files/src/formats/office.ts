import { posix } from "node:path";
import { DomUtils, parseDocument } from "htmlparser2";
import { checkUnpacked } from "../error.ts";
import { zipMembers } from "./zip.ts";

export type Element = ReturnType<typeof DomUtils.getElementsByTagName>[number];
type Parent = Element | ReturnType<typeof parseDocument>;

export const elements = (parent: Parent, tag: string) => DomUtils.getElementsByTagName(tag, parent.children);

export const textOf = (parent: Parent, tag: string) => DomUtils.textContent(elements(parent, tag));

/** The zip of XML files that a workbook, a document or a presentation is. */
export async function openOffice(bytes: Uint8Array) {
  const members = new Map((await zipMembers(bytes)).map((member) => [member.name, member]));
  checkUnpacked([...members.values()].reduce((sum, { size }) => sum + size, 0));
  const names = [...members.keys()];
  const text = async (name: string) => new TextDecoder().decode(await members.get(name)?.read());
  const xml = async (name: string) => parseDocument(await text(name), { xmlMode: true });
  const drawn = names.some((name) => /\/(?:media|charts|diagrams|embeddings)\//.test(name));
  return {
    names,
    text,
    xml,
    notes: drawn ? ["Pictures, charts and embedded objects are left out"] : [],
    /** The files that one refers to, by the ID of the reference. */
    async relations(name: string): Promise<Map<string, string>> {
      const { dir, base } = posix.parse(name);
      const relations = elements(await xml(`${dir}/_rels/${base}.rels`), "Relationship");
      return new Map(
        relations.map(({ attribs }) => [attribs.Id ?? "", posix.resolve("/", dir, attribs.Target ?? "").slice(1)]),
      );
    },
  };
}
