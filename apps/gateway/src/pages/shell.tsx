import { hasRole, type Member, type MemberOrOperator, type Role, roleOf } from "@belay/core";
import type { Context } from "hono";
import type { Child } from "hono/jsx";
import { Badge, Notice } from "./content.tsx";
import { Brand, Main, type PageOptions, sendDocument } from "./document.tsx";
import { Form } from "./form.tsx";
import { Icon, type IconName } from "./icons.tsx";

type Link = [path: string, label: string, icon: IconName, needs?: Role];

const PERSONAL: Link[] = [
  ["", "Connect", "plug"],
  ["/connections", "Connections", "link"],
  ["/inbox", "Inbox", "inbox"],
  ["/relay", "Relay", "message"],
  ["/activity", "Activity", "activity"],
  ["/playground", "Playground", "play"],
];

const ADMINISTRATION: Link[] = [
  ["/overview", "Overview", "chart", "auditor"],
  ["/members", "Members", "people", "auditor"],
  ["/rules", "Rules", "shield", "auditor"],
  ["/keys", "Service keys", "key", "admin"],
  ["/ledger", "Ledger", "ledger", "auditor"],
  ["/settings", "Settings", "settings", "admin"],
];

interface ConsoleOptions extends PageOptions {
  actor: MemberOrOperator & { member: Member };
  /** How many things wait in the inbox. */
  waiting?: number;
}

/** The sidebar's count, which follows `/waiting`. */
export function WaitingCount({ home, count }: { home: string; count: number }) {
  return (
    <span id="waiting" data-live={`${home}/waiting`}>
      {count > 0 && <Badge tone="warn">{count}</Badge>}
    </span>
  );
}

/** A page of the console, beside the sidebar. */
export function consolePage(c: Context, options: ConsoleOptions, content: Child) {
  const { actor, waiting = 0 } = options;
  const home = `/w/${actor.workspace.slug}`;
  const section = c.req.path.split("/")[3];
  const links = (list: Link[]) =>
    list
      .filter(([, , , needs = "member"]) => hasRole(actor, needs))
      .map(([path, label, icon]) => (
        <a href={home + path} aria-current={path === (section ? `/${section}` : "") ? "page" : undefined}>
          <Icon name={icon} />
          {label}
          {path === "/inbox" && <WaitingCount home={home} count={waiting} />}
        </a>
      ));

  return sendDocument(
    c,
    options,
    <div class="shell" data-posted={c.req.method === "POST" ? "" : undefined}>
      <header>
        <a class="skip" href="#main">
          Skip to the page
        </a>
        <Brand href={home} />
        <button type="button" class="button quiet menu-button" popovertarget="menu">
          <Icon name="menu" /> Menu
        </button>
        <nav id="menu" class="menu" popover="auto" aria-label="Console">
          <p>{actor.workspace.name}</p>
          {links(PERSONAL)}
          {hasRole(actor, "auditor") && <p>Administration</p>}
          {links(ADMINISTRATION)}
          <div class="account">
            <div>
              <strong class="small">{actor.member.name}</strong>
              <div class="small muted">{roleOf(actor.member)}</div>
            </div>
            <Form action={`${home}/signout`} submit="Sign out" kind="quiet" icon="signout" compact />
          </div>
        </nav>
      </header>
      <Main {...options}>
        {actor.workspace.settings.paused && (
          <Notice tone="warn" icon="pause" title="All agents are paused">
            Every call is refused until an admin resumes them in Settings.
          </Notice>
        )}
        {c.req.query("unsent") && (
          <Notice tone="warn" title="That was not sent, since your sign-in had ended">
            You are signed in again. Check the form, and send it once more.
          </Notice>
        )}
        {content}
      </Main>
    </div>,
  );
}
