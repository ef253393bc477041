import { inputSchemaOf, TOOLS, type Tool } from "@belay/core";

const code = (names: string[]) => names.map((name) => `\`${name}\``).join(", ");

function sectionOf(tool: Tool): string {
  const { properties, required = [] } = inputSchemaOf(tool);
  const rows = Object.entries(properties).map(([name, { type, description = "", enum: choices }]) => {
    const kind = choices ? choices.map((choice) => `\`${choice}\``).join(" or ") : type;
    return `| \`${name}\` | ${kind}${required.includes(name) ? ", required" : ""} | ${description} |`;
  });
  const facts = [
    `${tool.access === "read" ? "Reads" : "Writes"}, at level \`${tool.level}\`, as ${code(tool.identities).replace(",", " or")}.`,
    tool.scopes.length > 0 && `Slack scopes: ${code(tool.scopes)}.`,
    tool.access === "write" && tool.undo && "`slack_undo` can take it back.",
  ];
  const table = rows.length > 0 && ["| Argument | Type | Notes |", "| --- | --- | --- |", ...rows].join("\n");
  return [`### ${tool.name}`, tool.description, facts.filter(Boolean).join(" "), table].filter(Boolean).join("\n\n");
}

/** The part of the tools' page that is made from their definitions. */
export function toolReference(): string {
  return `${TOOLS.map(sectionOf).join("\n\n")}\n`;
}
