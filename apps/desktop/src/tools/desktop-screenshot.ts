import { defineTool, fields } from "./tool.ts";

export const desktopScreenshot = defineTool({
  name: "desktop_screenshot",
  description: "Take a picture of Slack's window. Its pixels are the points that desktop_click takes.",
  effect: "reads",
  input: { window: fields.window },
  async run(input, { app }) {
    const picture = await (await app.raise(input.window)).screenshot();
    return { content: [{ type: "image", mimeType: "image/png", data: picture.toString("base64") }] };
  },
});
