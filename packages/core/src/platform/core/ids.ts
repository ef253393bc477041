import { hash, randomBytes, randomUUID } from "node:crypto";

/** An unguessable ID. Its first part is the time, which keeps new rows together in an index. */
export function newId(prefix: string): string {
  const random = randomUUID();
  return `${prefix}_${Date.now().toString(36)}${random.slice(0, 8)}${random.slice(24)}`;
}

/** A secret to hand out once. Only its hash is stored. */
export function newSecret(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString("base64url")}`;
}

export function hashSecret(secret: string): string {
  return hash("sha256", secret, "base64url");
}
