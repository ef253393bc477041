/** One field of a tool's input, as a card shows it. */
export interface ShownField {
  name: string;
  text: string;
}

export interface Permission {
  type: "permission";
  tool: string;
  folder: string;
  fields: ShownField[];
  /** Why the card does not show all of it, and so cannot allow it. */
  partial?: "masked" | "cut";
}

export interface Question {
  type: "question";
  text: string;
  options: { label: string; description: string }[];
  several: boolean;
}

export interface Finished {
  type: "finished";
  text: string;
  /** How long it waits, when that is cut short. */
  minutes?: number;
}

/** What a hook puts to the member. All its text is masked already: a secret is never stored. */
export type Prompt = (Permission | Question | Finished) & {
  /** A keyed hash of the tool call, by which an answer at the keyboard retires its card. */
  call?: string;
  /** It is a subagent's, and so may outlast the main agent's turn. */
  subagent?: boolean;
};

/** What the member said in Slack. */
export type Answer = { allow: boolean } | { options: number[] } | { words: string };

/** Why a hook ended with no answer from Slack. */
export type Release = "keyboard" | "back" | "stopped";
