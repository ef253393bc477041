import { IncomingMessage, ServerResponse } from "node:http";
import { Socket } from "node:net";
import type { Installation, InstallURLOptions } from "@slack/oauth";
import { BOT_SCOPES } from "../app/scopes.ts";
import { SlackError } from "../error.ts";
import { type Call, clientOptionsVia } from "../web-api/call.ts";
import { unwrap } from "../web-api/client.ts";
import { silentLogger } from "../web-api/sdk.ts";
import type { TokenSet } from "./tokens.ts";

interface Flow {
  app: { clientId: string; clientSecret: string };
  redirectUri: string;
  /** The caller makes it, ties it to the browser and spends it. */
  state: string;
  teamId?: string;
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
  async function providerFor({ app, redirectUri, state, teamId }: Flow) {
    const { InstallProvider } = await import("./install-provider.ts");
    const options: InstallURLOptions = { scopes: BOT_SCOPES, redirectUri, teamId };
    const provider = new InstallProvider({
      clientId: app.clientId,
      clientSecret: app.clientSecret,
      authorizationUrl: `${url}/oauth/v2/authorize`,
      clientOptions: clientOptionsVia(call, `app:${app.clientId}`),
      logger: silentLogger,
      stateStore: { generateStateParam: async () => state, verifyStateParam: async () => options },
      // The provider's own cookie is always Secure, which rules out plain HTTP on loopback.
      legacyStateVerification: true,
    });
    return { provider, options };
  }

  return {
    async installUrl(flow: Flow): Promise<string> {
      const { provider, options } = await providerFor(flow);
      return provider.generateInstallUrl(options);
    },

    async finishInstall(flow: Flow & { code: string }): Promise<Installed> {
      const { provider } = await providerFor(flow);
      // The provider takes only Node's request and response.
      const request = new IncomingMessage(new Socket());
      request.url = `/?${new URLSearchParams({ code: flow.code, state: flow.state })}`;
      request.headers.host = "localhost";
      const installation = await new Promise<Installation>((success, failure) => {
        provider.handleCallback(request, new ServerResponse(request), { success, failure }).catch(failure);
      }).catch((error) => {
        const cause = unwrap(error);
        throw cause instanceof SlackError
          ? cause
          : new SlackError(flow.code ? "bad_response" : "invalid_code", "oauth.v2.access");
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
