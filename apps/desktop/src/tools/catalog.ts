import { desktopClick } from "./desktop-click.ts";
import { desktopFind } from "./desktop-find.ts";
import { desktopPressKey } from "./desktop-press-key.ts";
import { desktopScreenshot } from "./desktop-screenshot.ts";
import { desktopScroll } from "./desktop-scroll.ts";
import { desktopTree } from "./desktop-tree.ts";
import { desktopType } from "./desktop-type.ts";
import { desktopWait } from "./desktop-wait.ts";
import { slackListConversations } from "./slack-list-conversations.ts";
import { slackOpenConversation } from "./slack-open-conversation.ts";
import { slackReadConversation } from "./slack-read-conversation.ts";
import { slackSendMessage } from "./slack-send-message.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: Tool[] = [
  slackListConversations,
  slackOpenConversation,
  slackReadConversation,
  slackSendMessage,
  desktopTree,
  desktopFind,
  desktopWait,
  desktopScroll,
  desktopScreenshot,
  desktopClick,
  desktopType,
  desktopPressKey,
];
