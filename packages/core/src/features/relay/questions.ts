import { z } from "zod";
import { ask, type Hold } from "./hold.ts";
import type { Prompt } from "./prompt.ts";
import { showQuestion } from "./show.ts";

export const QUESTION_TOOLS = ["AskUserQuestion", "request_user_input"];

const OPTION = z.object({ label: z.string().trim().min(1), description: z.string().catch("") });

/** Claude Code's `AskUserQuestion` and Codex's `request_user_input` have this much in common. */
const QUESTIONS = z.object({
  questions: z
    .array(
      z.object({
        question: z.string().regex(/\S/),
        options: z.array(OPTION).min(1).max(10),
        multiSelect: z.boolean().catch(false),
      }),
    )
    .min(1)
    .max(10),
});

export const questionsIn = (input: unknown) => QUESTIONS.safeParse(input).data?.questions;

/** Asks one question after another. It gives each one's answer by its text, or nothing unless all were answered. */
export async function askQuestions(
  hold: Hold,
  input: unknown,
  about: Pick<Prompt, "target" | "call" | "subagent">,
): Promise<Record<string, string> | undefined> {
  const answers: [string, string][] = [];
  for (const { question, options, multiSelect } of questionsIn(input) ?? []) {
    const answer = await ask(hold, { ...about, ...showQuestion({ text: question, options, several: multiSelect }) });
    if (!answer || "allow" in answer) return undefined;
    const text = "words" in answer ? answer.words : answer.options.map((index) => options[index]?.label).join(", ");
    answers.push([question, text]);
  }
  return answers.length > 0 ? Object.fromEntries(answers) : undefined;
}
