import { centre, type Rect } from "../screen/geometry.ts";
import { visibleBounds } from "../screen/layout.ts";
import type { UiNode } from "../screen/ui-node.ts";
import { rolesNamed } from "./roles.ts";
import type { Condition, Relation, Selector } from "./syntax.ts";

type Test = (node: UiNode) => boolean;

const NEAR_PIXELS = 50;
const sameRow = (a: Rect, b: Rect) => a.y < b.y + b.height && b.y < a.y + a.height;
const sameColumn = (a: Rect, b: Rect) => a.x < b.x + b.width && b.x < a.x + a.width;
const PLACES: Record<Exclude<Relation, "has">, (rect: Rect, anchor: Rect) => boolean> = {
  rightof: (rect, anchor) => sameRow(rect, anchor) && rect.x >= anchor.x + anchor.width - 1,
  leftof: (rect, anchor) => PLACES.rightof(anchor, rect),
  below: (rect, anchor) => sameColumn(rect, anchor) && rect.y >= anchor.y + anchor.height - 1,
  above: (rect, anchor) => PLACES.below(anchor, rect),
  near: (rect, anchor) =>
    Math.hypot(centre(rect).x - centre(anchor).x, centre(rect).y - centre(anchor).y) < NEAR_PIXELS,
};

/** The nodes of a tree, `root` included, that a selector matches, in document order. */
export function select(root: UiNode, selector: Selector): UiNode[] {
  return follow(root, selector, root.all());
}

function follow(root: UiNode, selector: Selector, start: UiNode[]): UiNode[] {
  let matches: UiNode[] | undefined;
  for (const step of selector) {
    // The tree is Slack's already, and the parser admits no other process.
    if (step.kind === "process") continue;
    if (step.kind === "nth") {
      const picked: UiNode | undefined = (matches ?? [root]).at(step.index);
      matches = picked ? [picked] : [];
    } else if (step.kind === "parent") {
      const parents = new Set((matches ?? []).map((node) => node.parent));
      matches = root.all().filter((node) => parents.has(node));
    } else {
      matches = withoutRepeatedLabels((matches ? inside(matches) : start).filter(compile(root, step)));
    }
  }
  return matches ?? [root];
}

function inside(scopes: UiNode[]): UiNode[] {
  const found = new Set<UiNode>();
  for (const scope of scopes) {
    if (!found.has(scope)) for (const node of scope.all().slice(1)) found.add(node);
  }
  return [...found];
}

/** A control and the text that labels it are one match, not two. */
function withoutRepeatedLabels(matches: UiNode[]): UiNode[] {
  const all = new Set<UiNode | undefined>(matches);
  return matches.filter((node) => !(node.repeatsParent() && all.has(node.parent)));
}

const holds = (text: string, part: string) => text.toLowerCase().includes(part.toLowerCase());

function compile(root: UiNode, condition: Condition): Test {
  switch (condition.kind) {
    case "and":
    case "or": {
      const tests = condition.operands.map((operand) => compile(root, operand));
      return (node) => tests[condition.kind === "and" ? "every" : "some"]((test) => test(node));
    }
    case "not": {
      const test = compile(root, condition.operand);
      return (node) => !test(node);
    }
    case "process":
      return () => true;
    case "window":
      return (node) => node.role === "window" && holds(node.name, condition.value);
    case "role": {
      const roles = rolesNamed(condition.value);
      return (node) => roles.includes(node.role);
    }
    case "name":
      return (node) => holds(node.name, condition.value);
    case "text":
      return (node) => node.name.includes(condition.value) || node.value.includes(condition.value);
    case "id":
      return (node) => node.element.stableId === condition.value;
    case "classname":
      return (node) => holds(node.attribute("class_name") ?? "", condition.value);
    case "attr": {
      const [key = "", wanted = "true"] = condition.value.split(/\s*=\s*(.*)/s);
      return (node) => node.attribute(key)?.toLowerCase() === wanted.toLowerCase();
    }
    case "visible":
      return (node) => (visibleBounds(node) !== undefined) === condition.value;
    case "has":
      return compileHas(root, condition.selector);
    default: {
      const anchors = select(root, condition.selector);
      const placed = PLACES[condition.kind];
      return (node) =>
        anchors.some((anchor) => anchor !== node && node.bounds && anchor.bounds && placed(node.bounds, anchor.bounds));
    }
  }
}

function compileHas(root: UiNode, selector: Selector): Test {
  const holders = new Set(select(root, selector).flatMap((node) => node.ancestors()));
  if (selector.length === 1) return (node) => holders.has(node);
  // In a chain every step must lie inside the holder, and nth: counts from there.
  const anyStep = new Set(select(root, selector.slice(0, 1)).flatMap((node) => node.ancestors()));
  return (node) => anyStep.has(node) && follow(root, selector, node.all().slice(1)).length > 0;
}
