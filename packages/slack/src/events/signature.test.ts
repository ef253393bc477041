import fc from "fast-check";
import { expect, it } from "vitest";
import { verifySignature } from "./signature.ts";

const signed = {
  signingSecret: "test-secret",
  timestamp: "1700000000",
  body: '{"type":"url_verification","challenge":"abc"}',
  signature: "v0=30cd036a1aa3547d366257b90da96c07e6feb44c7936a2ab807e90d9011c89d0",
  now: 1_700_000_000_000,
};

it.each([
  [0, true],
  [300, true],
  [301, false],
  [-301, false],
])("takes a signature %i seconds old: %s", (age, valid) => {
  expect(verifySignature({ ...signed, now: signed.now + age * 1000 })).toBe(valid);
});

it("refuses any change to the secret, time, body or signature", () => {
  const field = fc.constantFrom("signingSecret", "timestamp", "body", "signature");
  const refused = fc.property(field, fc.string({ minLength: 1 }), (name, text) =>
    [text, signed[name] + text, "", undefined].every((value) => !verifySignature({ ...signed, [name]: value })),
  );
  fc.assert(refused, { seed: 3 });
});
