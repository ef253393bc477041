import { randomInt } from "node:crypto";
import type { Installation } from "./installation.ts";
import type { Person } from "./person.ts";
import { secret } from "./world.ts";

export const ACCESS_SECONDS = 43_200;
const PKCE_REFRESH_MS = 30 * 86_400_000;

export interface Token {
  value: string;
  grant: Grant;
  revoked: boolean;
  /** Set only where the token rotates. */
  expiresAt?: number;
  refresh?: RefreshToken;
}

/** How a token was issued, which governs how it is refreshed. */
export interface Origin {
  endpoint?: string;
  desktop?: boolean;
  rotates?: boolean;
}

export interface RefreshToken {
  value: string;
  grant: Grant;
  origin: Origin;
  revoked: boolean;
  expiresAt: number;
  used?: { at: number; gave: Token };
}

/** What one bot or person has allowed one installation. Authorizing again only adds scopes. */
export class Grant {
  readonly scopes = new Set<string>();
  readonly withdrawn = new Set<string>();
  /** Oldest first. */
  tokens: Token[] = [];
  revoked = false;

  constructor(
    readonly installation: Installation,
    readonly person: Person,
    readonly kind: "bot" | "user",
  ) {}

  authorize(scopes: readonly string[], origin: Origin = {}): Token {
    for (const scope of scopes) {
      this.scopes.add(scope);
      this.withdrawn.delete(scope);
    }
    if (this.installation.world.switches.reauthorizeRevokes) {
      for (const token of this.tokens.splice(0)) {
        token.revoked = true;
        if (token.refresh) token.refresh.revoked = true;
      }
    }
    const rotates = origin.rotates || this.installation.app.rotation;
    const lasting = rotates ? undefined : this.tokens.find((token) => !token.refresh && !token.revoked);
    return lasting ?? this.issue({ ...origin, rotates });
  }

  issue(origin: Origin): Token {
    const { world, app } = this.installation;
    const prefix = `${origin.rotates ? "xoxe." : ""}xox${this.kind === "bot" ? "b" : "p"}`;
    const middle = origin.rotates ? "1" : `${randomInt(1e12, 1e13)}-${randomInt(1e12, 1e13)}`;
    const token: Token = { value: `${prefix}-${middle}-${secret()}`, grant: this, revoked: false };
    world.tokens.set(token.value, token);
    this.tokens = [...this.tokens.filter((each) => !each.revoked), token];
    if (!origin.rotates) return token;

    token.expiresAt = world.now() + ACCESS_SECONDS * 1000;
    const expiresAt = app.pkce ? world.now() + PKCE_REFRESH_MS : Number.POSITIVE_INFINITY;
    token.refresh = { value: `xoxe-1-${secret(24)}`, grant: this, origin, revoked: false, expiresAt };
    world.refreshTokens.set(token.refresh.value, token.refresh);
    for (const old of this.tokens.filter((each) => each.refresh).slice(0, -2)) old.revoked = true;
    return token;
  }
}

/** The error that Slack gives for a token, if it no longer works. */
export function tokenError({ grant, revoked, expiresAt }: Token): string | undefined {
  if (grant.kind === "bot" && grant.revoked) return "account_inactive";
  if (revoked || grant.revoked || grant.person.deactivated) return "token_revoked";
  return expiresAt !== undefined && expiresAt <= grant.installation.world.now() ? "token_expired" : undefined;
}
