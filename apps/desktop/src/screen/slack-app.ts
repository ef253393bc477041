import xa11y, { type App, type Element } from "@crowecawcaw/xa11y";
import { quote } from "../quote.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { SlackWindow } from "./slack-window.ts";
import { howToEnable, isSlack } from "./system.ts";

// The developer tools would give a script console, and with it the user's credentials.
const DEVELOPER_TOOLS = /^(DevTools|Developer Tools)( -|$)/;

/** The Slack process: the only source of elements for the rest of the program. */
export class SlackApp {
  private app: App | undefined;
  private known: SlackWindow[] = [];

  /** `isMain` tells the window with the conversations from a huddle's or a canvas's. */
  constructor(private readonly isMain: (title: string) => boolean) {}

  async windows(): Promise<SlackWindow[]> {
    let elements = (await this.app?.windows().catch(() => [])) ?? [];
    if (!this.app || elements.length === 0) {
      this.known = [];
      this.app = await findSlack();
      elements = await this.app.windows();
    }
    const app = this.app;
    this.known = elements
      .filter((element) => element.role === "window" && !DEVELOPER_TOOLS.test(element.name ?? ""))
      .map((element) => this.knownWindow(element) ?? new SlackWindow(app, element));
    return this.known;
  }

  /** Brings a window to the front, since a covered one serves an old tree. The main one, unless `title` says. */
  async raise(title?: string): Promise<SlackWindow> {
    const windows = await this.windows();
    const named = windows.filter((each) => title && each.title.toLowerCase().includes(title.toLowerCase()));
    if (title && named.length !== 1) {
      const titles = windows.map((each) => quote(each.title)).join(", ");
      throw new Refusal(`${named.length} of Slack's windows have ${quote(title)} in their title. They are: ${titles}`);
    }
    const window = named[0] ?? windows.find((each) => this.isMain(each.title)) ?? windows[0];
    if (!window) throw new Refusal("Slack is running with no window open. Open it from the tray or the dock.");
    await window.raise();
    return window;
  }

  private knownWindow(element: Element): SlackWindow | undefined {
    const window = this.known.find((each) => each.frame.is(element));
    window?.update(element);
    return window;
  }
}

async function findSlack(): Promise<App> {
  const apps = await xa11y.App.list().catch((error) => {
    throw new Refusal(`The accessibility tree cannot be read: ${messageOf(error)}\n${howToEnable()}`);
  });
  const matches = await Promise.all(apps.map((app) => isSlack(app.pid)));
  const slack = apps.find((_, index) => matches[index]);
  if (!slack) throw new Refusal(`Slack is not running, or does not show its accessibility tree. ${howToEnable()}`);
  return slack;
}
