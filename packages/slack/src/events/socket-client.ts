import { SocketModeClient } from "@slack/socket-mode";
import { parseObject } from "../json.ts";

type Frame = Parameters<SocketModeClient["onWebSocketMessage"]>;

/**
 * One Socket Mode connection. The SDK's own reconnecting gives up on a network error, by a rejection that nothing
 * can catch, so it is left off. This emits "retiring" when Slack warns of a disconnect, and goes on serving.
 */
export class SocketClient extends SocketModeClient {
  protected override async onWebSocketMessage(...frame: Frame): Promise<void> {
    const text = String(frame[0]);
    // The SDK parses each frame, so only the few that could be a warning are parsed here too.
    const message = text.includes('"warning"') ? parseObject<{ type?: string; reason?: string }>(text) : undefined;
    if (message?.type === "disconnect" && message.reason === "warning") this.emit("retiring");
    else if (/^\s*\{/.test(text)) await super.onWebSocketMessage(...frame);
  }
}
