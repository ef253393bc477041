import { once } from "node:events";
import { HOUR, Problem } from "@belay/core";
import { DEFAULT_SETTINGS } from "@belay/db";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults } from "../../../../tests/support/accessibility.ts";
import { hasChromium, launchChromium } from "../../../../tests/support/browser.ts";
import { assetsRoutes } from "./assets/routes.ts";
import { Badge, Card, Item, Stats, Time } from "./content.tsx";
import { Choices, Field } from "./fields.tsx";
import { Button, Dialog, Form } from "./form.tsx";
import { pageMiddleware } from "./middleware.tsx";
import { consolePage } from "./shell.tsx";
import { handleForm, redirect } from "./submit.ts";
import { Empty, Table } from "./table.tsx";

const actor = {
  workspace: { slug: "acme", name: "Acme", settings: DEFAULT_SETTINGS },
  member: { name: "Ana Admin", role: "admin" },
};
const HERE = "/w/acme/keys";

const revoke = (name) => (
  <Dialog button="Revoke" title={`Revoke ${name}?`} action={`${HERE}/${encodeURIComponent(name)}`} kind="danger">
    <Field name="confirm" label={`Type ${name}`} />
  </Dialog>
);

const sample = (c) =>
  consolePage(
    c,
    { actor, title: "Service keys", lead: "For CI and unattended agents.", waiting: 2 },
    <>
      <Stats items={["Calls", "Held", "Refused"].map((label, n) => [label, 12_000 / 10 ** n])} />
      <Card icon="key" title="Keys" text="Each acts as the bot.">
        <Table
          label="Keys"
          rows={["ci", "night shift"]}
          next={`${HERE}?page=2`}
          empty={null}
          columns={[
            { title: "Name", cell: (name) => name },
            { title: "Level", cell: () => <Badge tone="good">send</Badge> },
            { title: "Last use", cell: () => <Time at={0} now={3 * HOUR} /> },
            { cell: revoke },
          ]}
        />
      </Card>
      <div class="columns">
        <Card icon="plus" title="New key">
          <Form action={HERE} submit="Create">
            <Field name="channels" label="Channels" rows={2} hint="Names or patterns." />
            <Field name="expires" label="Expires" options={["30d", "90d"].map((value) => ({ value, label: value }))} />
            <Choices
              name="level"
              label="Level"
              value="read"
              options={["read", "send"].map((value) => ({ value, label: value }))}
              across
            />
          </Form>
        </Card>
        <Card title="Health">
          <Item icon="check" tone="good" title="Bot" text="Connected." />
          <Item icon="alert" tone="bad" title="Events" text="None arrive." actions={<Button href="/">Fix</Button>} />
          <Empty icon="inbox" title="Nothing waits">
            Held writes appear here.
          </Empty>
        </Card>
      </div>
    </>,
  );

function sampleApp() {
  const act = (c) => (form) => {
    const { name } = c.req.param();
    if (name === undefined) throw new Problem("invalid", "No such <channel>.", "channels");
    if (form.get("confirm") !== name) throw new Problem("invalid", "That is not its name.", "confirm");
    return redirect(c, HERE, `Revoked ${name}.`);
  };
  return new Hono()
    .route("/", assetsRoutes())
    .use(pageMiddleware({ url: "http://127.0.0.1" }))
    .get(HERE, sample)
    .post(`${HERE}/:name?`, (c) => handleForm(c, act(c), () => sample(c)));
}

describe.skipIf(!hasChromium())("the page kit", () => {
  let server;
  let browser;
  beforeAll(async () => {
    server = serve({ fetch: sampleApp().fetch, hostname: "127.0.0.1", port: 0 });
    [browser] = await Promise.all([launchChromium(), once(server, "listening")]);
  });
  afterAll(async () => {
    await browser.close();
    server.close();
  });

  async function open(options) {
    const page = await browser.newPage(options);
    await page.goto(`http://127.0.0.1:${server.address().port}${HERE}`);
    return page;
  }

  test.each([
    ["light", 1280],
    ["dark", 360],
  ])("is accessible, %s and %i wide, and its menu is within reach", async (colorScheme, width) => {
    const page = await open({ colorScheme, viewport: { width, height: 900 } });
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    if (width < 800) await page.getByRole("button", { name: "Menu" }).press("Enter");
    expect(await page.getByRole("link", { name: "Service keys" }).getAttribute("aria-current")).toBe("page");
  });

  test("a refused form keeps what was typed, as text", async () => {
    const page = await open();
    const typed = "\n</textarea><script>1</script>\n#b";
    await page.getByLabel("Channels").fill(typed);
    await page.getByLabel("Expires").selectOption("90d");
    await page.getByLabel("send").check();
    await page.getByRole("button", { name: "Create" }).click();
    await page.getByText("No such <channel>.").waitFor();
    expect(await page.getByLabel("Channels").inputValue()).toBe(typed);
    expect(await page.getByLabel("Expires").inputValue()).toBe("90d");
    expect(await page.getByLabel("send").isChecked()).toBe(true);
  });

  test("a dialog reopens when it is refused, and a success shows its toast once", async () => {
    const page = await open();
    const dialog = page.getByRole("dialog", { name: "Revoke night shift?" });
    await page.getByRole("button", { name: "Revoke" }).last().click();
    await dialog.getByRole("textbox").press("Enter");
    await dialog.getByText("That is not its name.").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.type("night shift\n");
    await page.getByRole("status").getByText("Revoked night shift.").waitFor();
    await page.reload();
    expect(await page.getByRole("status").count()).toBe(0);
  });
});
