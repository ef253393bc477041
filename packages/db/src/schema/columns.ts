import { customType, text } from "drizzle-orm/pg-core";

export type Level = "read" | "send" | "everything";
export type Identity = "bot" | "me";
/** `leaks` is for keys. It holds only a secret or a quotation of private text. */
export type ApprovalMode = "always" | "risky" | "leaks" | "never";
export type Role = "member" | "auditor" | "admin";
export type Access = "read" | "write";
export type ConversationKind = "public" | "private" | "dm" | "group-dm";

/** A moment: `timestamptz` in the database, and milliseconds in code, as the injected clock gives them. */
export const instant = customType<{ data: number; driverData: string }>({
  dataType: () => "timestamp (3) with time zone",
  toDriver: (ms) => new Date(ms).toISOString(),
  fromDriver: (value) => Date.parse(value),
});

export const SEALED_SUFFIX = "_sealed";

/** A value that the vault encrypts. Key rotation finds such columns by their suffix, and their rows by `id`. */
export const sealed = (name: string) => text(name + SEALED_SUFFIX);
