import type { IncomingMessage, ServerResponse } from "node:http";
import type { Installation, InstallURLOptions } from "@slack/oauth";
import { BOT_SCOPES } from "../app/scopes.ts";
import { SlackError } from "../error.ts";
import { type Call, clientOptionsVia } from "../web-api/call.ts";
import { silentLogger, unwrap } from "../web-api/sdk.ts";
import type { TokenSet } from "./tokens.ts";

interface Flow {
  app: { clientId: string; clientSecret: string };
  redirectUri: string;
  /** The caller makes it, ties it to the browser, checks it and spends it. */
  state: string;
  teamId?: string;
}

/** The browser's return from Slack. The code is read from the request, and the response is left to the caller. */
export interface InstallCallback {
  incoming: IncomingMessage;
  outgoing: ServerResponse;
}

export interface Installed {
  token: TokenSet;
  appId: string;
  /** Absent for an install across a Grid org. */
  teamId?: string;
  enterpriseId?: string;
  isEnterpriseInstall: boolean;
  installerId: string;
}

/** Installs the bot through Slack's own InstallProvider. */
export function createInstall(url: string, call: Call, now: () => number) {
  async function providerFor({ app, redirectUri, teamId }: Flow) {
    const { InstallProvider } = await import("./install-provider.ts");
    const options: InstallURLOptions = { scopes: BOT_SCOPES, redirectUri, teamId };
    const provider = new InstallProvider({
      clientId: app.clientId,
      clientSecret: app.clientSecret,
      authorizationUrl: `${url}/oauth/v2/authorize`,
      clientOptions: clientOptionsVia(call, `app:${app.clientId}`),
      logger: silentLogger,
      // The caller checks the state: the provider's cookie is always Secure, which rules out plain HTTP on loopback.
      stateVerification: false,
    });
    return { provider, options };
  }

  return {
    async installUrl(flow: Flow): Promise<string> {
      const { provider, options } = await providerFor(flow);
      return provider.generateInstallUrl(options, true, flow.state);
    },

    async finishInstall(flow: Flow, { incoming, outgoing }: InstallCallback): Promise<Installed> {
      const { provider, options } = await providerFor(flow);
      const installation = await new Promise<Installation>((success, failure) => {
        provider.handleCallback(incoming, outgoing, { success, failure }, options).catch(failure);
      }).catch((error) => {
        const cause = unwrap(error);
        throw cause instanceof SlackError ? cause : new SlackError("bad_response", "oauth.v2.access");
      });

      const { bot, appId, team, enterprise, user, isEnterpriseInstall = false } = installation;
      if (!bot || !appId) throw new SlackError("no_bot_token", "oauth.v2.access");
      // The provider reckons expiry in seconds on the system clock.
      const expiresAt = bot.expiresAt && bot.expiresAt * 1000 - Date.now() + now();
      return {
        token: { accessToken: bot.token, refreshToken: bot.refreshToken, expiresAt, scopes: bot.scopes },
        appId,
        teamId: team?.id,
        enterpriseId: enterprise?.id,
        isEnterpriseInstall,
        installerId: user.id,
      };
    },
  };
}
