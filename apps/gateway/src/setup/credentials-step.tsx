import { mayChangeEventSecrets, saveCredentials, slackSettingsLink } from "@belay/core";
import { Button, Checkbox, Expander, Field, Form, redirect } from "../pages/index.ts";
import type { SetupStep } from "./steps.ts";

export function Secret({ stored, ...field }: { name: string; label: string; hint?: string; stored: string | null }) {
  const placeholder = stored ? "Stored. Leave empty to keep it." : undefined;
  return <Field {...field} type="password" placeholder={placeholder} required={!stored} />;
}

export const credentialsStep: SetupStep = {
  async view({ core, actor, workspace, path }) {
    const eventSecret =
      workspace.events === "http" ? (
        <Secret name="signingSecret" label="Signing Secret" stored={workspace.signingSecret} />
      ) : (
        <Secret
          name="appToken"
          label="App-Level Token"
          hint="Further down that page, under App-Level Tokens, generate one with the scope connections:write."
          stored={workspace.appToken}
        />
      );
    return {
      title: "Give Belay the app's credentials",
      lead: "They are on the app's Basic Information page at Slack. Belay encrypts them, and never shows them again.",
      content: (
        <Form
          action={path()}
          submit="Save and continue"
          actions={
            <Button href={slackSettingsLink(core, workspace)} kind="quiet" newTab>
              Open Slack
            </Button>
          }
        >
          <Field name="clientId" label="Client ID" value={workspace.clientId} keep={/^[\d.\s]*$/} required />
          <Secret name="clientSecret" label="Client Secret" stored={workspace.clientSecret} />
          {(await mayChangeEventSecrets(core, actor)) && eventSecret}
          <Expander title="If Slack refuses sign-ins">
            <Checkbox
              name="pkce"
              label="The app has PKCE on"
              hint="As pkce_enabled in its manifest. On localhost it must be off, or Slack refuses the bot."
              checked={workspace.pkce}
            />
            <Checkbox
              name="sendSecret"
              label="Send the Client Secret with PKCE too"
              hint="Try this if a sign-in fails with bad_client_secret though the secret is right."
              checked={workspace.sendSecret}
            />
          </Expander>
        </Form>
      ),
    };
  },

  async submit({ c, core, actor, workspace, path }, form) {
    await saveCredentials(core, actor, {
      clientId: form.get("clientId"),
      clientSecret: form.get("clientSecret"),
      signingSecret: form.get("signingSecret"),
      appToken: form.get("appToken"),
      pkce: form.get("pkce") !== "",
      sendSecret: form.get("sendSecret") !== "",
    });
    return redirect(c, path(workspace.botUserId ? "signin" : "bot"), "Credentials saved.");
  },
};
