import fc from "fast-check";
import { expect, test } from "vitest";
import { ContentScreen } from "../../features/files/screen.ts";
import { findSecrets, isCredential, looksSecret } from "./secrets.ts";

const holdsCredential = (text) => findSecrets(text).some(isCredential);

// Put together here, so that no scanner takes this file for a leak.
const fake = (prefix, length) => prefix + "A1B2".repeat(20).slice(0, length);
const TOKEN = fake("xox" + "b-", 30);
const CREDENTIALS = [TOKEN, fake("xox" + "e.xoxp-1-", 30), fake("xa" + "pp-1-", 30), "-----BEGIN RSA " + "PRIVATE KEY"];

test.each(CREDENTIALS)("%s is a credential", (text) => {
  expect([holdsCredential(`a ${text} b`), looksSecret(text)]).toEqual([true, true]);
});

test.each(["line\\n", "Bearer%20", "TOKEN_"])("a Slack token is found straight after %s", (before) => {
  expect(holdsCredential(before + TOKEN)).toBe(true);
});

test.each([
  fake("AK" + "IA", 16),
  fake("gh" + "p_", 36),
  fake("sk" + "-", 40),
  fake("bly_", 43),
  `${fake("eyJ", 20)}.${fake("eyJ", 20)}.x`,
  "postgres://app:hunter22@db/main",
  '"api_key": "abcd1234efgh"',
  "the password is hunter2222",
  fake("Authorization: Bearer ", 24),
])("%s looks like a secret, and may still be uploaded", (text) => {
  expect([looksSecret(text), holdsCredential(text)]).toEqual([true, false]);
});

test.each([
  "password: forgotten",
  "task-management-for-large-teams-2",
  "https://example.com:8080/a@b",
  "xapp.config.example.json",
  "-----BEGIN PUBLIC KEY-----",
])("%s is ordinary text", (text) => {
  expect(looksSecret(text)).toBe(false);
});

test("a credential is found in a stream however that is cut", () => {
  const padding = fc.nat(1500).map((length) => " ".repeat(length));
  const size = fc.integer({ min: 1, max: 700 });
  fc.assert(
    fc.property(padding, fc.constantFrom(...CREDENTIALS), padding, size, (before, credential, after, step) => {
      const bytes = Buffer.from(before + credential + after);
      const screen = new ContentScreen();
      expect(() => {
        for (let at = 0; at < bytes.length; at += step) screen.add(bytes.subarray(at, at + step));
      }).toThrow("Slack token or a private key");
    }),
    { seed: 1 },
  );
});
