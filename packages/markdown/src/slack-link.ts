export interface SlackLink {
  channel?: string;
  /** In place of `channel`, where the link names it. */
  channelName?: string;
  ts?: string;
  threadTs?: string;
  file?: string;
  user?: string;
}

const WRAPPED = /^(?:<([^<>|]+)(?:\|[^<>]*)?>|\[[^\]]*\]\(<?([^<>()]+)>?\))$/;
const QUOTES = /^["'`“‘«(]{1,4}|["'`”’».,;]{1,5}$/g;
// Loopback is where the sandbox's links point.
const HOST = /(?:^|\.)(?:slack\.com|slack-gov\.com|slack-files\.com|localhost)$|^127\.0\.0\.1$/;
/** Outlook, Teams, Google and Slack itself put the address in a parameter of their own. */
const REDIRECT_HOST =
  /\.safelinks\.protection\.(?:outlook\.com|office365\.us)$|^statics\.teams\.cdn\.office\.net$|^(?:www\.)?google\.(?:com?\.)?[a-z]{2,3}$|^slack-redir\.net$/;
const MOST_REDIRECTS = 3;
const TS = /^\d{9,11}\.\d{6}$/;
const ROUTES = /^(?:archives|messages|channels|client|huddle|files|files-pri|files-tmb|docs|canvas|lists|team)$/;
const ROUTES_BY_NAME = /^(?:archives|messages|channels)$/;
const CHANNEL_NAME = /^#?([\p{L}\p{M}\p{N}_.-]{1,80})$/u;

/** What a pasted Slack link points at. Nothing is fetched. */
export function parseSlackLink(text: string): SlackLink | undefined {
  if (!text.includes("/")) return undefined;
  const url = addressIn(text);
  const [route = "", ...segments] = url ? pathOf(url) : [];
  if (!url || !ROUTES.test(route)) return undefined;

  const link: SlackLink = {};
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
  if (!link.channel && !link.user && ROUTES_BY_NAME.test(route)) link.channelName = nameIn(segments[0] ?? "");
  const conversation = link.channel ?? link.channelName;
  const threadTs = url.searchParams.get("thread_ts") ?? "";
  if (conversation && TS.test(threadTs)) link.threadTs = threadTs;
  return conversation || link.user ? link : undefined;
}

/** The address within whatever quotes, brackets and redirects it was pasted in. */
function addressIn(text: string): URL | undefined {
  const bare = text.trim().replace(QUOTES, "");
  const wrapped = WRAPPED.exec(bare) ?? WRAPPED.exec(bare.replace(/\)$/, ""));
  let url = toUrl((wrapped?.[1] ?? wrapped?.[2] ?? bare.replace(/\)$/, "")).replaceAll("&amp;", "&"));
  for (let left = MOST_REDIRECTS; left > 0 && url && REDIRECT_HOST.test(url.hostname); left--) {
    url = toUrl(url.searchParams.get("url") ?? url.searchParams.get("q") ?? "");
  }
  return url;
}

function toUrl(address: string): URL | undefined {
  const full = /^(?:https?|slack):\/\//i.test(address) ? address : `https://${address}`;
  // No host is this long, and a long one takes long to convert from Unicode.
  return !/^\w+:\/\/[^/?#]{256}/.test(full) && URL.canParse(full) ? new URL(full) : undefined;
}

/** The route and what follows it. A link that keeps these in its query gives the path of its usual form. */
function pathOf({ protocol, hostname, pathname, searchParams }: URL): string[] {
  const query = (...names: string[]) => names.map((name) => searchParams.get(name) ?? "");
  if (protocol === "slack:") return ["client", ...query("id", "message")];
  if (!HOST.test(hostname)) return [];
  const path = pathname.split("/").slice(1);
  if (hostname === "slack-files.com") return ["files", ...path];
  return path[0] === "app_redirect" ? ["archives", ...query("channel", "message_ts")] : path;
}

function nameIn(segment: string): string | undefined {
  try {
    return CHANNEL_NAME.exec(decodeURIComponent(segment))?.[1];
  } catch {
    return undefined;
  }
}
