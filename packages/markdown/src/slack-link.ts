export interface SlackLink {
  channel?: string;
  ts?: string;
  threadTs?: string;
  file?: string;
  user?: string;
}

const WRAPPED = /^(?:<([^<>|]+)(?:\|[^<>]*)?>|\[[^\]]*\]\(<?([^<>()]+)>?\))$/;
// Loopback is where the sandbox's links point.
const HOST = /(?:^|\.)(?:slack\.com|slack-gov\.com|localhost)$|^127\.0\.0\.1$/;
const TS = /^\d{9,11}\.\d{6}$/;
const ROUTES = /^\/(?:archives|messages|client|files|files-pri|files-tmb|docs|canvas|lists|team|app_redirect)(?:\/|$)/;
/** The app's own link to a file, and a file's public link. */
const FILE_LINK = /^(?:slack:\/\/file\/?\?(?:[^&]*&)?id=|(?:https?:\/\/)?slack-files\.com\/[TE][A-Z\d]+-)(F[A-Z\d]+)/;

/** What a pasted Slack link points at. */
export function parseSlackLink(text: string): SlackLink | undefined {
  const trimmed = text.trim();
  if (!trimmed.includes("/")) return undefined;
  const wrapped = WRAPPED.exec(trimmed);
  const address = (wrapped?.[1] ?? wrapped?.[2] ?? trimmed).replaceAll("&amp;", "&").replace(/[.,;)]$/, "");
  const file = FILE_LINK.exec(address)?.[1];
  if (file) return { file };
  const full = /^https?:\/\//i.test(address) ? address : `https://${address}`;
  if (!URL.canParse(full)) return undefined;
  const { hostname, pathname, searchParams } = new URL(full);
  if (!HOST.test(hostname) || !ROUTES.test(pathname)) return undefined;

  const link: SlackLink = {};
  const [, route, ...segments] = pathname.split("/");
  if (route === "app_redirect") segments.push(searchParams.get("channel") ?? "");
  for (const segment of segments) {
    const file = /^(?:[TE][A-Z\d]+-)?(F[A-Z\d]+)(?:-\w+)?$/.exec(segment)?.[1];
    const message = /^p(\d{9,11})(\d{6})$/.exec(segment);
    const thread = /^([CDG][A-Z\d]+)-(\d{9,11}\.\d{6})$/.exec(segment);
    // What follows a file's ID is its name, which may look like any ID.
    if (file) return { file };
    if (message) link.ts = `${message[1]}.${message[2]}`;
    else if (thread) Object.assign(link, { channel: thread[1], ts: thread[2], threadTs: thread[2] });
    else if (TS.test(segment)) link.ts = segment;
    else if (/^[CDG][A-Z\d]+$/.test(segment)) link.channel = segment;
    else if (/^[UW][A-Z\d]+$/.test(segment)) link.user = segment;
  }
  const threadTs = searchParams.get("thread_ts") ?? "";
  if (link.channel && TS.test(threadTs)) link.threadTs = threadTs;
  return link.channel || link.user ? link : undefined;
}
