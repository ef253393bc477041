import type { Step } from "@belay/core";
import type { Child } from "hono/jsx";
import type { Tone } from "../../pages/index.ts";
import { counted, figure } from "../words.ts";

interface ChartProps {
  steps: Step[];
  of: Exclude<keyof Step, "at">;
  noun: string;
  label(at: number): string;
  tone?: Tone;
}

/** An even, round number at or above the highest bar, so that the line halfway up is a whole one too. */
function ceilingOf(highest: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(highest, 1)));
  return unit * ([2, 4, 6, 8].find((times) => times * unit >= highest) ?? 10);
}

/** Bars placed in percentages, so that they fill any width while the words around them keep their size. */
export function Chart({ steps, of, noun, label, tone }: ChartProps) {
  const peak = steps.reduce((highest, step) => (step[of] > highest[of] ? step : highest));
  const ceiling = ceilingOf(peak[of]);
  const width = 100 / steps.length;
  const percent = (value: number) => `${value.toFixed(2)}%`;
  const words = (step: Step) => `${label(step.at)}: ${counted(step[of], noun)}`;
  const ticks = [0, Math.floor(steps.length / 2), steps.length - 1].flatMap((index) => steps[index] ?? []);
  return (
    <figure class={`chart ${tone ?? "tall"}`}>
      <div class="scale" aria-hidden="true">
        {[ceiling, ceiling / 2, 0].map((value) => (
          <span>{figure(value)}</span>
        ))}
      </div>
      <svg role="img" aria-label={peak[of] > 0 ? `The most was at ${words(peak)}` : `No ${noun}s`}>
        {["0%", "50%", "100%"].map((y) => (
          <line x1="0" x2="100%" y1={y} y2={y} />
        ))}
        {steps.map((step, index) => {
          const height = step[of] && Math.max((100 * step[of]) / ceiling, 1.5);
          const [x, y] = [percent((index + 0.14) * width), percent(100 - height)];
          return (
            <rect x={x} y={y} width={percent(0.72 * width)} height={percent(height)} rx="2.5">
              <title>{words(step)}</title>
            </rect>
          );
        })}
      </svg>
      <div class="ticks" aria-hidden="true">
        {ticks.map(({ at }) => (
          <span>{label(at)}</span>
        ))}
      </div>
    </figure>
  );
}

interface Ranked {
  label: Child;
  note?: string;
  href: string;
  count: number;
}

/** The highest first, each with a bar against it. */
export function Ranking({ items, empty }: { items: Ranked[]; empty: string }) {
  const highest = items[0]?.count;
  if (!highest) return <p class="small muted">{empty}</p>;
  return (
    <ol class="ranking">
      {items.map(({ label, note, href, count }) => (
        <li>
          <a href={href}>
            {label} {note && <span class="muted">{note}</span>}
          </a>
          <span>{figure(count)}</span>
          <svg aria-hidden="true">
            <rect width={`${((100 * count) / highest).toFixed(1)}%`} height="100%" rx="2" />
          </svg>
        </li>
      ))}
    </ol>
  );
}
