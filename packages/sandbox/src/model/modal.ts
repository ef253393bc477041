import { type Json, record, records, string } from "./json.ts";

/** A modal that is open on one person's screen. */
export class Modal {
  /** What the app said of the last submission, by block ID. */
  errors: Record<string, string> = {};
  /** What each input holds, by block ID: its text, or the value of its chosen option. */
  readonly values: Record<string, string> = {};

  constructor(readonly json: Json) {
    for (const { block_id, element } of this.inputs) {
      const { initial_value, initial_option } = record(element);
      this.values[string(block_id)] = string(initial_value ?? record(initial_option).value);
    }
  }

  get inputs(): Json[] {
    return records(this.json.blocks).filter(({ type }) => type === "input");
  }

  /** Takes what a person typed, by block ID or label. It sets `errors` where Slack's client would not submit. */
  fill(typed: Record<string, string>): void {
    for (const [name, value] of Object.entries(typed)) {
      const input = this.inputs.find(({ block_id, label }) => [block_id, record(label).text].includes(name));
      if (!input) throw new Error(`No input "${name}" among: ${Object.keys(this.values).join(", ")}`);
      const option = records(record(input.element).options).find(({ text }) => record(text).text === value);
      this.values[string(input.block_id)] = string(option?.value ?? value);
    }
    this.errors = {};
    for (const { block_id, optional, element } of this.inputs) {
      const id = string(block_id);
      const length = [...(this.values[id] ?? "")].length;
      if (length === 0 && !optional) this.errors[id] = "Please complete this required field.";
      if (length > Number(record(element).max_length ?? 3000)) this.errors[id] = "That is too long.";
    }
  }

  /** As a `view_submission` carries it. An empty input is null. */
  get state(): Json {
    const values = this.inputs.map(({ block_id, element }) => {
      const { type, action_id, options } = record(element);
      const value = this.values[string(block_id)] || null;
      const selected_option = records(options).find((option) => option.value === value) ?? null;
      return [block_id, { [string(action_id)]: options ? { type, selected_option } : { type, value } }];
    });
    return { values: Object.fromEntries(values) };
  }
}
