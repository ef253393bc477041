import { Problem } from "../../platform/errors/problem.ts";

const PRESENTATION = /[\uFE0E\uFE0F]/g;
const TONE = /\p{Emoji_Modifier}/gu;
/** Slack numbers the five skin tones from 2. */
const TONE_BASE = 0x1f3fb - 2;

const characterOf = (codes: string) =>
  String.fromCodePoint(...codes.split("-").map((code) => Number.parseInt(code, 16))).replace(PRESENTATION, "");

async function loadNames(): Promise<Map<string, string>> {
  const { default: all } = await import("emoji-datasource/emoji.json", { with: { type: "json" } });
  const names = new Map<string, string>();
  for (const { unified, short_name, skin_variations } of all) {
    names.set(characterOf(unified), short_name);
    for (const variation of Object.values(skin_variations ?? {})) {
      const character = characterOf(variation.unified);
      const tones = new Set(character.match(TONE)?.map((tone) => (tone.codePointAt(0) ?? 0) - TONE_BASE));
      names.set(character, `${short_name}::skin-tone-${[...tones].join("-")}`);
    }
  }
  return names;
}

let names: Promise<Map<string, string>> | undefined;

/** Slack's name for an emoji given as a character or by name. The table is loaded when a character first needs it. */
export async function emojiName(given: string): Promise<string> {
  const name = given.toLowerCase().replace(/^:|:$/g, "").replace(/\s+/g, "_");
  if (/^[ -~]*$/.test(given)) return name;
  names ??= loadNames();
  return (await names).get(given.replace(PRESENTATION, "")) ?? name;
}

/** `emojiName`, for an `emoji` argument that must be one. */
export async function requireEmoji(given: string): Promise<string> {
  const name = await emojiName(given);
  if (/^[\p{L}\p{N}_+'-]{1,100}(::skin-tone-[2-6](-[2-6])?)?$/u.test(name)) return name;
  throw new Problem("bad_emoji", 'Give "emoji" by its short name, such as white_check_mark.', "emoji");
}
