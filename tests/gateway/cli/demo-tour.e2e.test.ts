import { exec } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { belayCommand, hasChromium, launchChromium, startProgram } from "../../support/index.ts";

const run = async (line) => (await promisify(exec)(line, { env: { PATH: process.env.PATH } })).stdout;

test.skipIf(!hasChromium())(
  "the demo shows a message, an approval and a question, with no Slack account",
  async () => {
    const demo = startProgram([...(await belayCommand()), "demo", "--json"], { env: { PORT: "0" } });
    const browser = await launchChromium();
    onTestFinished(() => Promise.all([browser.close(), demo.stop()]));
    const { slackUrl, curlToPost, curlToAsk, curlToWait } = JSON.parse((await demo.printed(/^\{.*\}$/ms))[0]);
    const page = await browser.newPage();
    await page.goto(slackUrl);
    expect(await page.textContent("body")).toMatch(/sandbox/i);

    const posting = run(curlToPost);
    await page.getByRole("link", { name: /^Belay/ }).click();
    await page.getByText("It notifies a whole channel").waitFor();
    await page.getByRole("button", { name: "Approve" }).click();
    expect(await posting).toContain("Sent to #general");

    const asking = run(curlToAsk);
    await page.getByRole("link", { name: "# general" }).first().click();
    await page.getByText("Release 2.4", { exact: true }).waitFor();
    await page.getByRole("button", { name: "Ship it" }).click();
    const answer = await asking;
    expect(answer).toMatch(/answered tkt_.*Ship it/);
    await page.getByText("Settled").waitFor();
    expect(await run(curlToWait.replace("TICKET", /tkt_\w+/.exec(answer)[0]))).toContain("Ship it");

    const [link] = /http:[^\]]+archives[^\]]+/.exec(answer);
    expect(new URL(link).origin).toBe(slackUrl);
    await page.goto(link);
    await page.locator("#thread").getByText("Ship 2.5 today?").waitFor();
  },
  180_000,
);
