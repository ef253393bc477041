/** One field of a tool's input, as a card shows it. */
export interface ShownField {
  name: string;
  text: string;
}

export interface Permission {
  type: "permission";
  tool: string;
  /** Absent when the client's word for it may be wrong. */
  folder?: string;
  fields: ShownField[];
  /** It has a note that reads as Codex's request for the network. */
  networkNote?: boolean;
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
  /** Why the card does not show all of it, and so cannot allow it or choose one of its options. */
  partial?: "masked" | "cut";
  /** A keyed hash of what is reported of the call once it has finished. An answer at the keyboard is known by that. */
  target?: string;
  /** A keyed hash of the call's whole input, which is what the hooks of version 0.2.0 report. */
  call?: string;
  /** It is a subagent's, and so may outlast the main agent's turn. */
  subagent?: boolean;
};

/** What the member said in Slack. */
export type Answer = { allow: boolean } | { options: number[] } | { words: string };

/** Why a hook ended with no answer from Slack. */
export type Release = "keyboard" | "back" | "stopped";
