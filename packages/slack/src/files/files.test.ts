import { describe, expect, it } from "vitest";
import { sandboxed } from "../../test/sandboxed.ts";
import { context, listen, scripted } from "../../test/scripted.ts";

const LIMIT = { maxBytes: 1000 };

describe("a download", () => {
  it("follows a redirect on the file host, with the token", async () => {
    const { slack, url } = await scripted(({ path, headers }, res) =>
      path === "/a" ? res.writeHead(302, { location: "b" }).end() : res.end(`${path} ${headers.authorization}`),
    );
    expect(`${await slack.files.download(context(), `${url}/a`, LIMIT)}`).toBe("/b Bearer xoxp-ada");
  });

  it("reaches no other host, directly or by a redirect", async () => {
    const other = await listen((_, res) => res.end("bytes"));
    const { slack, url } = await scripted((_, res) => res.writeHead(302, { location: other.url }).end());
    const disguised = other.url.replace("//", `//${new URL(url).host}@`);
    for (const link of [other.url, disguised, `${url}/moved`, `blob:${url}/x`, "not a link"]) {
      await expect(slack.files.download(context(), link, LIMIT)).rejects.toMatchObject({ code: "file_host_refused" });
    }
    expect(other.requests).toEqual([]);
  });

  it.each([
    ["file_too_large", (res) => res.end(Buffer.alloc(1001))],
    ["file_too_large", (res) => res.write(Buffer.alloc(1_000_000))],
    ["file_access_denied", (res) => res.writeHead(302, { location: "/?redir=%2Ff" }).end()],
    ["too_many_redirects", (res) => res.writeHead(302, { location: "/f" }).end()],
  ])("fails with %s", async (code, answer) => {
    const { slack, url } = await scripted((_, res) => answer(res));
    await expect(slack.files.download(context(), `${url}/f`, LIMIT)).rejects.toMatchObject({ code });
  });
});

describe("an upload", () => {
  it("streams to the file host alone, without the token", async () => {
    const { slack, url, requests, server } = await scripted((_, res) => res.end("OK - 4"));
    const arrived = new Promise((resolve) => server.once("request", resolve));
    async function* chunks() {
      yield Buffer.from("ab");
      await arrived;
      yield new TextEncoder().encode("cd");
    }
    await slack.files.upload(context(), `${url}/upload`, chunks(), 4);
    expect([`${requests[0].body}`, requests[0].headers.authorization]).toEqual(["abcd", undefined]);

    const other = await listen((_, res) => res.end());
    const astray = slack.files.upload(context(), other.url, Buffer.from("a"), 1);
    await expect(astray).rejects.toMatchObject({ code: "file_host_refused" });
  });

  it("stops reading its source when the connection breaks", async () => {
    const { slack, url, server } = await scripted(() => {});
    server.once("request", (req) => req.destroy());
    let closed = false;
    async function* endless() {
      try {
        for (;;) yield Buffer.alloc(65_536);
      } finally {
        closed = true;
      }
    }
    const upload = slack.files.upload(context(), `${url}/u`, endless(), 2 ** 30);
    await expect(upload).rejects.toMatchObject({ name: "SlackError", code: "unreachable", unknown: false });
    await expect.poll(() => closed).toBe(true);
  });

  it("ends with its source's own error, or when the source falls short, and delivers nothing", async () => {
    const { slack, url, requests } = await scripted((_, res) => res.end("OK"));
    const refusal = new Error("That file holds a private key");
    async function* chunks(error?) {
      yield Buffer.from("ab");
      if (error) throw error;
    }
    await expect(slack.files.upload(context(), `${url}/u`, chunks(refusal), 4)).rejects.toBe(refusal);
    await expect(slack.files.upload(context(), `${url}/u`, chunks(), 4)).rejects.toMatchObject({ unknown: false });
    expect(requests).toEqual([]);
  });
});

it("uploads a file to Slack and reads it back, but never takes the sign-in page for it", async () => {
  const { slack, team, app, ada } = await sandboxed();
  const bot = context({ token: team.install(app).token });
  const content = Buffer.from("<title>Our site</title><h1>Sign in</h1>");
  const slot = await slack.call(bot, "files.getUploadURLExternal", { filename: "a.html", length: content.length });
  await slack.files.upload(bot, slot.upload_url, content, content.length);
  await slack.call(bot, "files.completeUploadExternal", { files: [{ id: slot.file_id }] });
  const { file } = await slack.call(bot, "files.info", { file: slot.file_id });

  expect(await slack.files.download(bot, file.url_private, LIMIT)).toEqual(content);
  const unshared = slack.files.download(
    context({ token: ada.userToken(app, ["files:read"]) }),
    file.url_private,
    LIMIT,
  );
  await expect(unshared).rejects.toMatchObject({ code: "file_access_denied" });
});
