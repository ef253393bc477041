import { readFileSync } from "node:fs";

/** A secret setting's text: from the environment, or from the file that `<NAME>_FILE` names. */
export function secretSetting(env: NodeJS.ProcessEnv, name: string, onFault: (fault: string) => void) {
  const [direct, path] = [env[name]?.trim(), env[`${name}_FILE`]?.trim()];
  if (!path) return direct || undefined;
  if (direct) onFault(`Set ${name} or ${name}_FILE, not both.`);
  try {
    const text = readFileSync(path, "utf8").trim();
    // Taken as unset, an empty file would start Belay on another database or with another key.
    if (!text) onFault(`${name}_FILE names an empty file.`);
    return text || undefined;
  } catch (error) {
    // The path is left out, in case the secret itself was put there.
    onFault(`${name}_FILE must be the path of a file that Belay can read (${(error as NodeJS.ErrnoException).code}).`);
    return undefined;
  }
}
