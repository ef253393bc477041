import { Hono } from "hono";
import { answer, bearer, type Env, textAnswer } from "../faults/answer.ts";
import { tokenError } from "../model/grant.ts";
import type { World } from "../model/world.ts";
import { Call } from "./call.ts";

const UPLOAD_SECONDS = 3600;

const SECOND_HOST = "/files-origin";

const DOWNLOADS = ["pri", "tmb"].flatMap((kind) => [`/files-${kind}/:key/*`, `${SECOND_HOST}/files-${kind}/:key/*`]);

/** A path stands for the second host. Reached under Slack's own host name, the sandbox names that host too. */
function onSecondHost({ hostname, pathname }: URL): string {
  const origin = hostname.startsWith("files.") ? `https://${hostname.replace("files.", "files-origin.")}` : "";
  return origin + SECOND_HOST + pathname;
}

/** Stands for files.slack.com and files-origin.slack.com. */
export function fileHost(world: World): Hono<Env> {
  return new Hono<Env>()
    .post("/upload/v1/:id/:secret", async (c) => {
      const multipart = c.req.header("content-type")?.startsWith("multipart/form-data");
      const part = multipart ? Object.values(await c.req.parseBody()).find((value) => value instanceof Blob) : c.req;
      const content = Buffer.from((await part?.arrayBuffer()) ?? new ArrayBuffer(0));
      const run = () => {
        const file = world.files.get(c.req.param("id"));
        if (file?.upload?.secret !== c.req.param("secret") || world.seconds() - file.created > UPLOAD_SECONDS) {
          return textAnswer("Unauthorized", 401);
        }
        if (content.length !== file.upload.length) return textAnswer("The length differs from that declared", 400);
        file.content = content;
        file.upload.received = true;
        return textAnswer(`OK - ${content.length}`);
      };
      return answer(world, c, { method: "file:upload", args: { file: c.req.param("id") }, token: bearer(c), run });
    })
    .on("GET", DOWNLOADS, (c) => {
      const id = c.req.param("key")?.split("-")[1] ?? "";
      const run = () => {
        const file = world.files.get(id);
        const token = world.tokens.get(bearer(c) ?? "");
        const call = token && !tokenError(token) ? new Call(token, {}) : undefined;
        if (!file || file.deleted) return textAnswer("Not found", 404);
        // A refused download is a sign-in page with status 200, not an API error.
        if (!call?.has("files:read") || !call.seesFile(file)) {
          return textAnswer("<!DOCTYPE html><title>Sign in | Slack</title>", 200, "text/html; charset=utf-8");
        }
        const { downloadRedirects } = world.switches;
        const redirects = downloadRedirects === "always" || (downloadRedirects === "grid" && file.owner.home.org);
        if (redirects && !c.req.path.startsWith(SECOND_HOST)) {
          return { status: 302, headers: { location: onSecondHost(new URL(c.req.url)) }, body: "" };
        }
        const served = c.req.path.includes("/files-tmb/") ? file.extras.get(c.req.path.split("/").at(-1) ?? "") : file;
        if (!served) return textAnswer("Not found", 404);
        return { status: 200, headers: { "content-type": served.mimetype }, body: served.content };
      };
      return answer(world, c, { method: "file:download", args: { file: id }, token: bearer(c), run });
    });
}
