export const TEXT_TERMS = ["process", "window", "role", "name", "text", "id", "classname", "attr"] as const;
export const RELATIONS = ["has", "rightof", "leftof", "above", "below", "near"] as const;

export type TextTerm = (typeof TEXT_TERMS)[number];
export type Relation = (typeof RELATIONS)[number];

export type Condition =
  | { kind: TextTerm; value: string }
  | { kind: "visible"; value: boolean }
  | { kind: Relation; selector: Selector }
  | { kind: "not"; operand: Condition }
  | { kind: "and" | "or"; operands: Condition[] };

export type Step = Condition | { kind: "parent" } | { kind: "nth"; index: number };

/** The parts between `>>`. */
export type Selector = Step[];
