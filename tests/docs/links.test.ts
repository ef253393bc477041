import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { markdownFiles, ROOT } from "./pages.ts";

const proseOf = (path: string) => readFileSync(join(ROOT, path), "utf8").replace(/^ *(`{3,}).*?^ *\1$/gms, "");

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(path: string): string[] {
  const slugs = [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

function relativeLinks(path: string) {
  const links = proseOf(path)
    .replace(/`[^`\n]*`/g, "")
    .matchAll(/\]\((?![a-z]+:)([^)\s]+)[^)]*\)/g);
  return [...links].map(([, link]) => {
    const [file, anchor] = link.split("#");
    return { link, target: file ? join(dirname(path), file) : path, anchor };
  });
}

const pages = markdownFiles();

test("every relative link in a Markdown file leads to a file, and to its heading", () => {
  const links = pages.flatMap((page) => relativeLinks(page).map((link) => ({ page, ...link })));
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(broken.map(({ page, link }) => `${page}: ${link}`)).toEqual([]);
});

test("each page of the manual is in its folder's index", () => {
  const manual = pages.filter((page) => page.startsWith("docs") && !page.endsWith("README.md"));
  const isListed = (page: string) =>
    relativeLinks(join(dirname(page), "README.md")).some(({ target }) => target === page);
  expect(manual).not.toEqual([]);
  expect(manual.filter((page) => !isListed(page))).toEqual([]);
});
