import { callAtspi } from "./atspi.ts";
import { runCommand } from "./system.ts";
import type { UiNode } from "./ui-node.ts";

type Targets = (string | undefined)[];

/**
 * The URL of each link, where the system gives it. Windows gives it as the link's value. The accessibility library
 * does not pass it on from Linux or macOS, so those are queried directly. A read must not fail for want of a link.
 */
export async function linkTargets(links: UiNode[]): Promise<Targets> {
  if (links.length === 0 || process.platform === "win32") return links.map(({ value }) => value);
  return (process.platform === "darwin" ? macTargets(links) : linuxTargets(links)).catch(() => []);
}

const linuxTargets = (links: UiNode[]): Promise<Targets> =>
  Promise.all(links.map((link) => callAtspi(link, "Hyperlink.GetURI", "int32:0").catch(() => undefined)));

/** Prints the label and URL of every link in a process's focused window, as JSON. */
const MAC_SCRIPT = `
ObjC.import("Cocoa");
ObjC.bindFunction("AXUIElementCreateApplication", ["id", ["int"]]);
ObjC.bindFunction("AXUIElementCopyAttributeValue", ["int", ["id", "id", "id*"]]);
function read(element, attribute) {
  const value = Ref();
  return $.AXUIElementCopyAttributeValue(element, $(attribute), value) === 0 ? value[0] : undefined;
}
function linksIn(element) {
  const get = (attribute) => ObjC.unwrap(read(element, attribute));
  if (get("AXRole") !== "AXLink") return (get("AXChildren") || []).flatMap(linksIn);
  const url = read(element, "AXURL");
  return url ? [[get("AXTitle") || get("AXDescription"), ObjC.unwrap(url.absoluteString)]] : [];
}
function run([pid]) {
  return JSON.stringify(linksIn(read($.AXUIElementCreateApplication(Number(pid)), "AXFocusedWindow")));
}`;

async function macTargets(links: UiNode[]): Promise<Targets> {
  const output = await runCommand("osascript", "-l", "JavaScript", "-e", MAC_SCRIPT, String(links[0]?.element.pid));
  const found: [label: string, url: string][] = JSON.parse(output);
  return links.map(({ name }) => {
    // Links are matched by label, so a label with two URLs gets neither.
    const [url, another] = new Set(found.filter(([label]) => label === name).map(([, target]) => target));
    return another ? undefined : url;
  });
}
