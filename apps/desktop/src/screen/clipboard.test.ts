import { expect, it } from "vitest";
import { isNonText } from "./clipboard.ts";

it.each([
  ["GTK_TEXT_BUFFER_CONTENTS application/x-gtk-text-buffer-rich-text UTF8_STRING text/plain", false],
  ["application/vnd.oasis.opendocument.text text/html STRING", false],
  ["", false],
  ["image/png text/html", true],
  ["x-special/gnome-copied-files text/uri-list UTF8_STRING", true],
  ["application/pdf", true],
])("knows whether pasting over %j would lose more than formatting", (targets, expected) => {
  expect(isNonText(["TARGETS", ...targets.split(" ")])).toBe(expected);
});
