import { onTestFinished } from "vitest";
import { type AppOptions, type SandboxOptions, startSandbox } from "./index.ts";

export const REDIRECT = "https://gateway.example/callback";

/** For this package's tests: a small workspace on a clock that moves only when told. */
export async function fixture(appOptions: AppOptions = {}, switches: SandboxOptions["switches"] = {}) {
  let now = Date.UTC(2027, 0, 4, 9);
  const slack = await startSandbox({ now: () => now, switches });
  onTestFinished(slack.close);
  const acme = slack.addWorkspace();
  const app = acme.addApp({ redirectUrls: [REDIRECT], ...appOptions });
  const ana = acme.addPerson({ name: "ana" });
  const ben = acme.addPerson({ name: "ben" });
  const bot = acme.install(app);
  const eng = acme.addChannel({ name: "eng", members: [ana, ben, bot] });

  function request(token: string, method: string, args: Record<string, unknown> = {}) {
    const form = Object.entries(args).map(([key, value]): [string, string] => [
      key,
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    return fetch(`${slack.url}/api/${method}`, { method: "POST", headers, body: new URLSearchParams(form) });
  }
  const api = async (...args: Parameters<typeof request>) => JSON.parse(await (await request(...args)).text());
  const error = async (...args: Parameters<typeof request>) => (await api(...args)).error;
  function advance(seconds: number): void {
    now += seconds * 1000;
    slack.tick();
  }
  return { slack, acme, app, ana, ben, bot, eng, request, api, error, advance };
}
