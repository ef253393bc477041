import fc from "fast-check";
import { expect, test } from "vitest";
import { holdsMask, maskPart, maskSecrets } from "./masks.ts";

// Put together here, so that no scanner takes this file for a leak.
const body = (length) => "Q7Z9".repeat(40).slice(0, length);
const [BEGIN, END] = ["BEGIN", "END"].map((edge) => `-----${edge} RSA PRIVATE KEY-----`);
const LINES = [body(64), body(64), `${body(8)}==`];
const KEY = [BEGIN, ...LINES, END].join("\n");

const SECRETS = [
  ["Slack token", `xox${"b"}-12-34-${body(24)}`],
  ["Slack token", `xa${"pp"}-1-${body(11)}-99-${body(64)}`],
  ["private key", KEY],
  ["private key", KEY.replaceAll("\n", "\\n")],
  ["private key", KEY.replaceAll("\n", "\n12:00:01 INFO ")],
  ["private key", [BEGIN, body(64), body(64)].join("\n  ")],
  ["Belay key", `bly_${body(43)}`],
  ["AWS key", `AK${"IA"}${body(16)}`],
  ["GitHub token", `gh${"p"}_${body(36)}`],
  ["GitHub token", `github_${"pat"}_${body(22)}_${body(59)}`],
  ["GitLab token", `gl${"pat"}-${body(27)}.01.${body(9)}`],
  ["npm token", `npm_${body(36)}`],
  ["Hugging Face token", `hf_${body(34)}`],
  ["API key", `sk-proj-${body(100)}`],
  ["Stripe key", `sk_${"live"}_${body(24)}`],
  ["signing secret", `whsec_${body(30)}+/=`],
  ["Google key", `AI${"za"}${body(35)}`],
  ["SendGrid key", `SG.${body(22)}.${body(43)}`],
  ["JSON web token", `eyJ${body(30)}.eyJ${body(150)}.${body(43)}`],
];

test.each(SECRETS)("a whole %s is masked, and nothing around it", (kind, secret) => {
  for (const [before, after] of [
    ["use ", ", please"],
    ["`", "`"],
    ['{"a":"b\\n', '"}'],
    ["x%3D", "&y"],
    ["キー", "です"],
  ])
    expect(maskSecrets(before + secret + after)).toBe(`${before}[secret masked: ${kind}]${after}`);
});

test.each([
  ["postgres://app:hunter22@db/main", "postgres://app:[secret masked: password]@db/main"],
  ["redis://:hunter22@cache", "redis://:[secret masked: password]@cache"],
  [
    `https://hooks.slack.com/${"services"}/T1/B2/${body(24)} ok`,
    "https://hooks.slack.com/services/[secret masked: Slack webhook] ok",
  ],
  ['{"API_KEY": "abcd1234efgh", "a": 1}', '{"API_KEY": "[secret masked: credential]", "a": 1}'],
  ["DB_PASSWORD=$ecret(1)x! next", "DB_PASSWORD=[secret masked: credential] next"],
  [`Authorization: Bearer ${body(24)}`, "Authorization: Bearer [secret masked: bearer token]"],
  [`token=gh${"p"}_${body(36)}`, "token=[secret masked: GitHub token]"],
  [`[Page 2]\n${LINES.join("\n")}\n${END}`, `[Page 2]\n[secret masked: private key]${END}`],
])("only the secret part of %s is masked", (text, shown) => {
  expect(maskSecrets(text)).toBe(shown);
  expect(maskSecrets(shown)).toBe(shown);
  expect([holdsMask(text), holdsMask(shown)]).toEqual([false, true]);
});

test.each([
  "npm_package_dependencies_typescript=5",
  "hf_hub_download_with_retries()",
  "sk-learn-pipeline-for-beginners",
  "const token = base64.decode(input);",
  "secret: process.env.S3_SECRET",
  `password: $\{DB_PASSWORD_2}`,
  "commit 1f62b96a1f62b96a1f62b96a1f62b96a1f62b96a",
])("%s is left as it is", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("wherever a file is cut, no part shows any of a secret, and its lines keep their numbers", () => {
  fc.assert(
    fc.property(fc.constantFrom(...SECRETS), fc.nat(20_000), fc.nat(300), ([, secret], lead, into) => {
      const text = `${"a\n".repeat(lead)}${secret}\n, the end`;
      const cut = Math.min(2 * lead + into, text.length);
      const shown = maskPart(text, 0, cut) + maskPart(text, cut, text.length);
      expect(shown.replace(/\[secret masked: .*?\]/g, "")).toBe(text.replace(secret, secret.replace(/[^\n]/g, "")));
    }),
    { seed: 1, numRuns: 200 },
  );
});
