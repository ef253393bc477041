/** A failure that the caller can act on. Its message says what happened and what to do next. */
export class Refusal extends Error {}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
