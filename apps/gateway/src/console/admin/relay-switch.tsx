import { Card, Dialog, Form } from "../../pages/index.ts";
import type { Visit } from "../visit.ts";

export function RelaySwitch({ actor: { workspace }, path }: Visit) {
  const on = workspace.relayId !== null;
  const button = on ? (
    <Form action={path("/settings/relay/off")} submit="Turn the relay off" kind="plain" />
  ) : (
    <Dialog button="Turn the relay on" title="Let members turn the relay on?" action={path("/settings/relay/on")}>
      <p>A member's Slack account can then run commands on their computer, once they have turned it on too.</p>
      <p>It turns itself off when the Slack app or its secrets are replaced, and each member must then agree again.</p>
    </Dialog>
  );
  const text = `${on ? "On: members may" : "Off. With it, members may"} answer their coding agents from Slack.`;
  return <Card icon="message" tone={on ? "good" : undefined} title="Relay" text={text} actions={button} />;
}
