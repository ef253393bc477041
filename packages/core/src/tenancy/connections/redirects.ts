const MAX_LENGTH = 500;
const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];
/** Schemes that a browser acts on itself. Any other but http and https belongs to an app, as `cursor:` does. */
const BROWSER_SCHEMES = /^(about|blob|data|file|filesystem|ftp|intent|javascript|vbscript|view-source|wss?):$/;

export const isLoopback = (url: URL) => /^https?:$/.test(url.protocol) && LOOPBACK_HOSTS.includes(url.hostname);

/** Whether a client may register this address: https, http on loopback, or an app's own scheme (RFC 8252). */
export function isRedirectUri(uri: string): boolean {
  const url = URL.parse(uri);
  if (!url || uri.length > MAX_LENGTH || /[^!-~]|[#\\]/.test(uri) || url.username || url.password) return false;
  return url.protocol === "http:" ? isLoopback(url) : !BROWSER_SCHEMES.test(url.protocol);
}

const withoutPort = (uri: string) =>
  uri.replace(/^(http:\/\/(?:localhost|127\.0\.0\.1|\[::1\]))(?::\d+)?(?:\/|$)/, "$1/");

/** Exact, but for the port on loopback, which a native client picks anew each time (RFC 8252 section 7.3). */
export function matchesRedirect(registered: string[], uri: string): boolean {
  return isRedirectUri(uri) && registered.some((one) => withoutPort(one) === withoutPort(uri));
}
