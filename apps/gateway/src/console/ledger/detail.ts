import type { LedgerEntry } from "@belay/core";
import { spelledOut } from "../words.ts";

/** These say little to a person, or stand in another column. The exports have them all. */
const UNSHOWN = ["connection", "connectionId", "clientId", "redirectUri", "channels"];

function ruleText({ verdict, access, where, whereValue, who, whoValue, identity }: Record<string, unknown>): string {
  const parts = [
    `${spelledOut(String(verdict))} ${access === "both" ? "read and write" : access}`,
    where !== "channel" && `in ${where === "pattern" ? "#" : ""}${whereValue}`,
    `for ${who}`,
    whoValue,
    identity && `as ${identity}`,
  ];
  return parts.filter(Boolean).join(" ");
}

const valueText = (name: string, value: unknown) =>
  name === "expiresAt" ? new Date(Number(value)).toISOString().slice(0, 10) : [value].flat().join(", ") || "none";

/** What a change set, or what else was recorded of a call. */
export function detailText({ tool, detail, subject }: LedgerEntry): string {
  if (detail && tool.startsWith("rule.")) return ruleText(detail);
  return Object.entries({ ...detail, ...(subject && { member: subject }) })
    .filter(([name, value]) => value !== null && !UNSHOWN.includes(name))
    .map(([name, value]) => `${spelledOut(name)}: ${valueText(name, value)}`)
    .join(" · ");
}
