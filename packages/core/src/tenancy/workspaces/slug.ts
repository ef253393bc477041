import { Problem } from "../../platform/errors/problem.ts";

export const SLUG = /^[a-z0-9](?:[a-z0-9-]{0,38}[a-z0-9])?$/;

/** "Acme Corp" is acme-corp. */
export function readSlug(typed: string): string {
  const slug = typed
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
  if (SLUG.test(slug)) return slug;
  const message = "A short name is up to 40 letters (a to z), digits and inner hyphens, such as acme or acme-eu.";
  throw new Problem("invalid_slug", message, "slug");
}
