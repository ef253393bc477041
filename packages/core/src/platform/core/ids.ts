import { hash, randomBytes, randomUUID } from "node:crypto";

/** An unguessable ID. Its first part is the time, which keeps new rows together in an index. */
export function newId(prefix: string): string {
  const random = randomUUID();
  return `${prefix}_${Date.now().toString(36)}${random.slice(0, 8)}${random.slice(24)}`;
}

/** An ID of the same form that every replica makes alike, from a time and a name. */
export function idOf(prefix: string, at: number, name: string): string {
  return `${prefix}_${at.toString(36)}${hash("sha256", name).slice(0, 20)}`;
}

/** A secret to hand out once. Only its hash is stored. */
export function newSecret(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString("base64url")}`;
}

export function hashSecret(secret: string): string {
  return hash("sha256", secret, "base64url");
}
