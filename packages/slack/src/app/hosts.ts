const REAL_SLACK = /^https:\/\/(slack\.com|slack-gov\.com)\/?$/;

/** Slack and GovSlack keep files and app settings on hosts of their own. A stand-in serves everything itself. */
export function slackOrigin(slackUrl: string, subdomain: "api" | "files" | "files-origin"): string {
  const domain = REAL_SLACK.exec(slackUrl)?.[1];
  return domain ? `https://${subdomain}.${domain}` : new URL(slackUrl).origin;
}
