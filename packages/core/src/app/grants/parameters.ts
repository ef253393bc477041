import { check } from "../../tenancy/connections/oauth-check.ts";

/** A request's parameters by OAuth's rules: an empty one is absent, and none may be given twice. */
export function parametersOf(sent: URLSearchParams) {
  function optional(name: string): string | undefined {
    const values = sent.getAll(name).filter(Boolean);
    // RFC 8707 lets `resource` repeat, but a token here is for one.
    const given = name === "resource" ? new Set(values).size : values.length;
    check(given <= 1, name === "resource" ? "invalid_target" : "invalid_request", `${name} must be given only once.`);
    return values[0];
  }
  function required(name: string): string {
    const value = optional(name);
    check(value, "invalid_request", `${name} is required.`);
    return value;
  }
  return { optional, required };
}

export type OAuthParameters = ReturnType<typeof parametersOf>;
