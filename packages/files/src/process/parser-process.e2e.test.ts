import { describe, expect, test } from "vitest";
import { pdfOf } from "../../../../tests/support/sample-files.ts";
import { createFileReader, MB } from "../index.ts";

describe("the parser process", () => {
  const plan = { name: "plan.pdf", bytes: pdfOf(["Kiln plan"]) };

  test("is ended past its memory, which the next file has again", async () => {
    const reader = createFileReader({ memoryMb: 320, seconds: 120 });
    const bytes = pdfOf([{ text: "x", padding: 250 * MB }]);
    await expect(reader.read("a", { name: "bomb.pdf", bytes })).rejects.toThrow("limit of 320 MB of memory");
    expect((await reader.read("a", plan)).sections[0].text).toBe("Kiln plan");
  }, 240_000);

  test("is ended past its time", async () => {
    await expect(createFileReader({ seconds: 0.01 }).read("a", plan)).rejects.toThrow("limit of 0.01 seconds");
  });
});
