import { execFile } from "node:child_process";
import { describeStreamedUploads } from "./streamed-uploads.ts";

describeStreamedUploads(
  "a local file, sent by a shell and curl",
  (line, cwd) =>
    new Promise((resolve) =>
      execFile("sh", ["-c", line], { cwd }, (error, out) => resolve({ failed: Boolean(error), out })),
    ),
);
