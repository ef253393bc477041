import type { Element } from "@crowecawcaw/xa11y";
import type { Rect } from "./geometry.ts";

/** What Chromium puts in a container's text for each child. */
export const PLACEHOLDER = "\uFFFC";
const STATES = ["focused", "selected", "expanded", "editable", "enabled", "checked"] as const;

/** An element as it was when read, with as much of its subtree as has been loaded. */
export class UiNode {
  readonly role: string;
  readonly name: string;
  readonly value: string;
  readonly bounds: Rect | undefined;
  children: UiNode[] = [];

  constructor(
    readonly element: Element,
    readonly parent?: UiNode,
  ) {
    this.role = element.role;
    this.name = element.name ?? "";
    this.value = element.value ?? "";
    this.bounds = element.bounds ?? undefined;
  }

  /** Reads the subtree. Each node costs over a millisecond, so `enter` can keep the walk out of parts of it. */
  async load(enter: (node: UiNode) => boolean = () => true): Promise<this> {
    if (this.isText()) return this;
    this.children = (await this.element.children()).map((child) => new UiNode(child, this));
    await Promise.all(this.children.filter(enter).map((child) => child.load(enter)));
    return this;
  }

  /** Takes a subtree that was read earlier, instead of reading it again. */
  adopt(children: UiNode[]): this {
    this.children = children.map((child) => new UiNode(child.element, this).adopt(child.children));
    return this;
  }

  /** The same element as it is now, without its subtree, or nothing if it has gone. */
  async refresh(): Promise<UiNode | undefined> {
    const parent = await this.element.parent().catch(() => null);
    const same = ((await parent?.children()) ?? []).filter((sibling) => this.is(sibling));
    return same[0] && same.length === 1 ? new UiNode(same[0], this.parent) : undefined;
  }

  /** Only AT-SPI gives every element an identity. Elsewhere the role and name are compared. */
  is(other: Element): boolean {
    if (other.role !== this.role || other.stableId !== this.element.stableId) return false;
    return process.platform === "linux" || (other.name ?? "") === this.name;
  }

  /** This node and all that is loaded beneath it, in document order. */
  all(into: UiNode[] = []): UiNode[] {
    into.push(this);
    for (const child of this.children) child.all(into);
    return into;
  }

  /** Nearest first. */
  ancestors(): UiNode[] {
    return this.parent ? [this.parent, ...this.parent.ancestors()] : [];
  }

  isText(): boolean {
    return this.role === "static_text" && this.name !== "" && !this.name.includes(PLACEHOLDER);
  }

  /** Whether this is a whole text box, as opposed to a line or word in one. */
  isField(): boolean {
    const takesText = (node: UiNode) => node.element.editable || ["text_area", "text_field"].includes(node.role);
    return takesText(this) && !this.ancestors().some(takesText);
  }

  repeatsParent(): boolean {
    return this.isText() && (this.parent?.name === this.name || this.parent?.value === this.name);
  }

  /** macOS reports a dialog in a web page as a group, with a subrole. */
  isDialog(): boolean {
    return (
      this.role === "dialog" || (process.platform === "darwin" && /Dialog/.test(this.attribute("ax_subrole") ?? ""))
    );
  }

  attribute(key: string): string | undefined {
    const known = [...STATES, "name", "value", "description"] as const;
    const property = known.find((each) => each === key.toLowerCase());
    const value = property ? this.element[property] : this.element.raw[key];
    return value === null || value === undefined ? undefined : String(value);
  }
}
