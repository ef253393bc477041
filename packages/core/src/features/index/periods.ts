/** A stretch of time, in milliseconds. */
export type Period = [from: number, to: number];

/** What is left of these periods once those are taken out. */
export function without(periods: Period[], holes: Period[]): Period[] {
  return holes.reduce(
    (rest, [start, end]) =>
      rest.flatMap(([from, to]): Period[] => {
        if (end <= from || start >= to) return [[from, to]];
        const sides: Period[] = [
          [from, start],
          [end, to],
        ];
        return sides.filter(([a, b]) => a < b);
      }),
    periods,
  );
}

export const holds = (periods: Period[], at: number) => periods.some(([from, to]) => from <= at && at < to);

/** The shortest period that holds all of these. */
export const spanOf = (periods: Period[]): Period => [
  Math.min(...periods.map(([from]) => from)),
  Math.max(...periods.map(([, to]) => to)),
];
