import fc from "fast-check";
import { expect, test } from "vitest";
import { isRedirectUri, matchesRedirect } from "./redirects.ts";

test.each([
  "javascript:alert(1)",
  "JavaScript:alert(1)",
  " javascript:alert(1)",
  "data:text/html,hello",
  "file:///etc/hosts",
  "http://client.example/back",
  "http://localhost.client.example/back",
  "http://localhost@client.example/back",
  "https://user:pass@client.example/back",
  "https://client.example\\@other.example/",
  "https://client.example/back#",
  "https://client.example/a\r\nb",
  "https://клиент.example/back",
  `https://client.example/${"a".repeat(500)}`,
  "/back",
])("%j cannot be registered", (uri) => expect(isRedirectUri(uri)).toBe(false));

test.each([
  ["http://localhost/callback", "http://localhost:50123/callback", true],
  ["http://127.0.0.1:33418/", "http://127.0.0.1:4000", true],
  ["http://[::1]/back?a=1", "http://[::1]:4000/back?a=1", true],
  ["http://localhost/callback", "http://127.0.0.1:4000/callback", false],
  ["http://localhost/callback", "http://localhost:4000/callback/", false],
  ["http://localhost/callback", "http://localhost:4000/callback?a=1", false],
  ["http://localhost/callback", "http://localhost:1@other.example/callback", false],
  ["https://client.example/back", "https://client.example:8443/back", false],
  ["https://client.example/back", "https://CLIENT.example/back", false],
  ["https://client.example/back", "https://client.example/back/../other", false],
])("%s admits %s: %s", (registered, uri, matches) => expect(matchesRedirect([registered], uri)).toBe(matches));

test("whatever is put into a loopback redirect, a match still goes to the same host and path", () => {
  const registered = "http://localhost/callback";
  const pieces = fc.array(fc.constantFrom(":", "80", "@", "/", "\\", ".", "x.example", "?", "#", "%2f"), {
    maxLength: 4,
  });
  const staysPut = fc.property(pieces, fc.oneof(fc.constant(16), fc.nat(registered.length)), (added, at) => {
    const uri = registered.slice(0, at) + added.join("") + registered.slice(at);
    if (!matchesRedirect([registered], uri)) return;
    expect(new URL(uri)).toMatchObject({ hostname: "localhost", pathname: "/callback", search: "" });
  });
  fc.assert(staysPut, { seed: 1, numRuns: 2000 });
});
