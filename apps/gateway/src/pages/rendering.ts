import { forPeople, type Problem } from "@belay/core";
import { createContext, useContext } from "hono/jsx";

/** A submitted form. Browsers' line breaks are plain `\n` here, and an absent field is an empty string. */
export interface Submitted {
  get(name: string): string;
  /** Every value of a group of checkboxes. */
  all(name: string): string[];
}

/** A submission that met a Problem, on its way back to the form that sent it. */
export interface Refusal {
  path: string;
  typed: Submitted;
  problem: Problem;
  /** Set once some part of the page has shown the message, so that it appears once, and never not at all. */
  shown: boolean;
}

/** A look-up's Problem is also an agent's, and may go on to name a tool. */
export const messageOf = ({ problem }: Refusal) => forPeople(problem.message);

declare module "hono" {
  interface ContextVariableMap {
    refusal: Refusal | undefined;
  }
}

/** What the parts of one page share while it is rendered. */
export const PageContext = createContext<{ ids: number; refusal?: Refusal }>({ ids: 0 });

/** The refusal, inside the form that it belongs to. */
export const FormContext = createContext<Refusal | undefined>(undefined);

/** Inside a card that has an ID, its elements' IDs start with it, so they hold when other cards come and go. */
export const IdContext = createContext<{ prefix: string; ids: number } | undefined>(undefined);

export function useElementId(): string {
  const page = useContext(PageContext);
  const scope = useContext(IdContext);
  return scope ? `${scope.prefix}-${++scope.ids}` : `e${++page.ids}`;
}
