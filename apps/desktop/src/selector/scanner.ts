import { Refusal } from "../refusal.ts";

/** A place in a selector's text, and the ways to move on from it. */
export class Scanner {
  at = 0;

  constructor(private readonly source: string) {}

  fail(problem: string, at = this.at): never {
    const shown = this.source.replace(/\s/g, " ");
    throw new Refusal(`Bad selector at column ${at + 1}: ${problem}\n${shown}\n${" ".repeat(at)}^`);
  }

  /** Moves past spaces, and gives the place of what follows. */
  next(): number {
    while (/\s/.test(this.source[this.at] ?? "")) this.at++;
    return this.at;
  }

  done(): boolean {
    return this.next() === this.source.length;
  }

  /** Moves past `pattern`, which must begin with `^`, if it comes next. */
  take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.source.slice(this.next()));
    if (match) this.at += match[0].length;
    return match;
  }

  /** A quoted string, or the text up to the next operator. Balanced parentheses belong to the text. */
  value(): string {
    const start = this.next();
    const quoted = this.take(/^"((?:[^"\\]|\\.)*)"/s);
    if (!quoted && this.source[start] === '"') this.fail("this quote is never closed");
    const value = quoted ? unescapeValue(quoted[1] ?? "") : this.bare();
    return value || this.fail("a value is missing", start);
  }

  private bare(): string {
    const start = this.at;
    const open: number[] = [];
    for (; this.at < this.source.length; this.at++) {
      const pair = this.source.slice(this.at, this.at + 2);
      if (/^(>>|&&|\|)/.test(pair) || (open.length === 0 && /^[,)]/.test(pair))) break;
      if (pair[0] === "(") open.push(this.at);
      if (pair[0] === ")") open.pop();
    }
    if (open.length > 0) this.fail("this parenthesis is never closed; put the value in double quotes", open[0]);
    return this.source.slice(start, this.at).trim();
  }
}

// The escapes that the tree's own output uses, so that a name can be copied from it.
const unescapeValue = (text: string) =>
  text.replace(/\\(.)/gs, (_, letter: string) => ({ n: "\n", t: "\t" })[letter] ?? letter);
