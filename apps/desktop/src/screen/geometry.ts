export type Point = { x: number; y: number };
export type Rect = Point & { width: number; height: number };

export const centre = ({ x, y, width, height }: Rect): Point => ({
  x: Math.floor(x + width / 2),
  y: Math.floor(y + height / 2),
});

export const contains = (rect: Rect | undefined, { x, y }: Point) =>
  rect !== undefined && x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;

export function overlap(a: Rect, b: Rect): Rect | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}
