import type { liveReport } from "../../assemble/live-report.ts";
import { Card, CopyLine, Field, Form, Notice } from "../../pages/index.ts";
import type { Visit } from "../visit.ts";

export type LiveResult = Awaited<ReturnType<typeof liveReport>> & { channel: string };

export function LiveCheck({ visit: { path }, result }: { visit: Visit; result: LiveResult | undefined }) {
  const failed = result?.checks.filter(({ status }) => status === "fail").map(({ name }) => name) ?? [];
  return (
    <div id="live">
      <Card icon="play" title="Live check" text="Tries what Belay assumes of Slack. It searches and reads as you.">
        <Form action={`${path("/settings/live")}#live`} submit="Run the live check" kind="plain">
          <Field
            name="channel"
            label="Scratch channel"
            hint="The bot posts about ten test messages there, one of which mentions you, and one file is shared as you. All are deleted. Leave it empty to post nothing."
            value={result?.channel}
          />
        </Form>
        {result && [
          <Notice
            tone={result.ok ? "good" : "bad"}
            title={result.ok ? "No check failed" : `Failed: ${failed.join(", ")}`}
          >
            The report holds no message text and no token, so you can paste it into a bug report.
          </Notice>,
          <CopyLine label="Report" value={result.report} />,
        ]}
      </Card>
    </div>
  );
}
