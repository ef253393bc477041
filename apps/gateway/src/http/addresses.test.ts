import fc from "fast-check";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { clientAddress } from "./client-address.ts";
import { limitByAddress } from "./limit-by-address.ts";

function server({ proxies = 0, ...limit } = {}) {
  const app = new Hono()
    .use((c, next) => {
      c.set("proxies", proxies);
      return next();
    })
    .get("/", limitByAddress({ perMinute: 1000, ...limit }), (c) => c.text(clientAddress(c)));
  return (remoteAddress, forwarded = "") =>
    app.request("/", { headers: { "x-forwarded-for": forwarded } }, { incoming: { socket: { remoteAddress } } });
}

test.each([
  [0, "203.0.113.9", "10.0.0.1"],
  [1, "203.0.113.9", "203.0.113.9"],
  [1, "198.51.100.1, 203.0.113.9:4711", "203.0.113.9"],
  [2, "198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"],
  [1, "[2001:db8::1]:443", "2001:db8::1"],
  [1, "not an address", "10.0.0.1"],
  [1, "", "10.0.0.1"],
])("behind %i proxies, %j comes from %s", async (proxies, forwarded, expected) => {
  expect(await (await server({ proxies })("::ffff:10.0.0.1", forwarded)).text()).toBe(expected);
});

test("an address past its limit is refused until it has room again, whatever it claims to be", async () => {
  let time = 0;
  const from = server({ perMinute: 2, now: () => time });
  await from("203.0.113.9", "198.51.100.1");
  expect((await from("203.0.113.9", "198.51.100.2")).status).toBe(200);
  time += 15_000;
  const refused = await from("203.0.113.9", "198.51.100.3");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "15"]);
  expect((await from("203.0.113.10")).status).toBe(200);
  time += 15_000;
  expect((await from("203.0.113.9")).status).toBe(200);
});

test("IPv6 addresses count by their network", async () => {
  const from = server({ perMinute: 1 });
  await from("2001:db8::1");
  expect((await from("2001:0DB8:0:0:ffff::2")).status).toBe(429);
  expect((await from("2001:db8:0:1::1")).status).toBe(200);
});

test("no forwarded value makes it fail", () => {
  const from = server({ proxies: 1 });
  const answers = async (forwarded) => (await from("10.0.0.1", forwarded)).ok;
  return fc.assert(fc.asyncProperty(fc.oneof(fc.ipV6(), fc.ipV4Extended(), fc.string()), answers), { seed: 1 });
});
