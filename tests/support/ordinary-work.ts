import { createHash } from "node:crypto";
import { FingerprintIndex, fingerprintsOf, hashKey } from "../../packages/core/src/policy/leak-guard/fingerprints.ts";
import { QuotationSearch } from "../../packages/core/src/policy/leak-guard/quotations.ts";
import { Random } from "../../packages/sandbox/src/model/random.ts";

// A team's messages, from a grammar. The sandbox's chatter has ten sentences, so nearly all of it quotes the rest.
const GRAMMAR: Record<string, string> = {
  SENTENCE: `WHO VERB THING WHEN.|WHO VERB THING because THING STATE.|THING STATE, so WHO VERB THING.|ASK DO THING WHEN?|
    HEDGE THING STATE.|WHEN WHO VERB THING and VERB THING.|HEDGE we should DO THING before we DO THING.|
    THING STATE for COUNT customers.|ASK DO THING? It STATE.|WHO VERB PATH in LINK.|THING STATE: see LINK|STOCK`,
  WHO: "I|we|Ana|Ben|Priya|Omar|the platform team|support|finance|legal|the vendor|on-call|Zoe|design",
  VERB: `fixed|reviewed|reverted|shipped|paused|rewrote|tested|moved|approved|looked at|will check|am working on|asked about|
    signed off on|rolled back|cleaned up|measured|split|merged|documented`,
  DO: "review|take a look at|retry|update|ship|test|sign off on|roll back|check|talk about|pick up|finish|simplify|announce",
  THING: "the AREA NOUN|the AREA NOUN|our AREA NOUN|the NOUN for AREA|the new NOUN|that NOUN|ticket COUNT",
  AREA: `billing|search|mobile|payments|onboarding|hiring|launch|security|growth|storage|checkout|staging|login|Q3|pricing|
    analytics|email|partner|admin|EU`,
  NOUN: `migration|dashboard|test|export|cluster|page|index|report|plan|flow|backup|review|budget|contract|alert|job|API|doc|
    release|config|queue|survey|roadmap|script`,
  STATE: `is blocked|is slow|looks fine|keeps failing|is ready|is out of date|needs another pass|timed out|is live|was wrong|
    is over budget|has no owner|broke again|is nearly done`,
  WHEN: "today|this morning|after lunch|by Friday|next week|before the demo|yesterday|on Monday|last night|this sprint",
  ASK: "Can you|Could someone|Can we|Do you have time to|Who can|Should I|Would you|Is it OK to",
  HEDGE:
    "I think|Looks like|FYI|Heads up:|Not sure, but|As far as I can tell|Good news:|For what it's worth,|Apparently",
  PATH: "src/AREA/NOUN.ts|services/AREA/internal/NOUN/handler_test.go",
  LINK: "https://git.example.com/acme/AREA/pull/COUNT|https://docs.example.com/d/AREA-NOUN/edit?tab=COUNT",
  STOCK: `Thanks!|Sounds good to me.|Will do.|Any update on this?|Sorry for the delay.|Happy to help.|No rush.|Good catch.|
    Thanks for the quick turnaround.|I'll keep you posted.|Let me know what you think.|Let me know if you have any questions.`,
};
const CHOICES = new Map(Object.entries(GRAMMAR).map(([name, choices]) => [name, choices.split(/\|\s*/)]));

function expand(random: Random, name: string): string {
  if (name === "COUNT") return String(random.between(2, 9999));
  const choices = CHOICES.get(name);
  return choices ? random.pick(choices).replace(/[A-Z]{2,}/g, (part) => expand(random, part)) : name;
}

const message = (random: Random) =>
  Array.from({ length: random.between(1, 3) }, () => expand(random, "SENTENCE")).join(" ");

/** The share of 2,000 messages, written with no sight of `read` private ones, that are held as quoting them. */
export async function falseHoldRate(read: number, seed: number): Promise<number> {
  const random = new Random(seed);
  const key = hashKey(createHash("sha256").update(String(seed)).digest());
  const page = Array.from({ length: read }, (_, n) => `${1_800_000_000 + n}.000100 ana: ${message(random)}`).join("\n");
  const index = new FingerprintIndex(key, [[fingerprintsOf(key, page)]]);
  let held = 0;
  for (let written = 0; written < 2000; written++) {
    const search = new QuotationSearch(index, [["private"]], ["public"]);
    await search.add(message(random));
    if (search.found.length > 0) held++;
  }
  return held / 2000;
}
