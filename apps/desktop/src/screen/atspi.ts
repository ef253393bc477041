import { runCommand } from "./system.ts";
import type { UiNode } from "./ui-node.ts";

const dbusSend = async (...args: string[]) => (await runCommand("dbus-send", "--print-reply=literal", ...args)).trim();

let busAddress: Promise<string> | undefined;

function findBus(): Promise<string> {
  busAddress ??= dbusSend("--session", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress");
  return busAddress.catch((error) => {
    busAddress = undefined;
    throw error;
  });
}

/** Calls an AT-SPI method on an element, on Linux, for what the accessibility library does not offer. */
export async function callAtspi(node: UiNode, method: string, ...args: string[]): Promise<string> {
  const bus = process.env.AT_SPI_BUS_ADDRESS || (await findBus());
  const object = [`--dest=${node.attribute("bus_name")}`, node.attribute("object_path") ?? ""];
  return dbusSend(`--bus=${bus}`, ...object, `org.a11y.atspi.${method}`, ...args);
}
