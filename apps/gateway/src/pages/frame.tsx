import type { Context } from "hono";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { Brand, Main, type PageOptions, sendDocument } from "./document.tsx";
import { Button } from "./form.tsx";
import { Icon } from "./icons.tsx";

export interface Step {
  label: string;
  /** Absent while it cannot be visited. */
  href?: string;
  done: boolean;
  current: boolean;
}

function Steps({ steps }: { steps: Step[] }) {
  return (
    <nav aria-label="Steps">
      <ol class="steps">
        {steps.map(({ label, href, done, current }, index) => {
          const Tag = href ? "a" : "span";
          return (
            <li class={done ? "done" : undefined}>
              <Tag href={href} aria-current={current ? "step" : undefined}>
                <span class="mark">{done ? <Icon name="check" /> : index + 1}</span>
                <span class="label">{label}</span>
                {done && <span class="unseen">(done)</span>}
              </Tag>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}

const CONTOUR = "M470-40C380 60 430 150 350 250S330 420 240 520 190 700 40 860";

/** A rock face in contour lines, with a rope through three anchors. */
function Crag() {
  return (
    <svg class="crag" viewBox="0 0 480 800" preserveAspectRatio="xMaxYMid slice" fill="none" aria-hidden="true">
      {Array.from({ length: 12 }, (_, n) => (
        <path d={CONTOUR} stroke="#fff" opacity={0.04 + n * 0.006} transform={`translate(${n * 30} ${n * n * 0.6})`} />
      ))}
      <path d="M440-10 396 170l40 190-52 170c-14 90 40 190 110 220" stroke="#ea580c" stroke-width="2.5" />
      {["396 170", "436 360", "384 530"].map((at) => (
        <circle r="6" transform={`translate(${at})`} fill="#1b1b1d" stroke="#f2f2f0" stroke-width="2" />
      ))}
    </svg>
  );
}

/** A page in the split-screen frame of setup, consent, sign-in and errors. `wide` helps a long form to fit the screen. */
export function page(c: Context, options: PageOptions & { steps?: Step[]; wide?: boolean }, content?: Child) {
  return sendDocument(
    c,
    options,
    <div class={options.wide ? "split wide" : "split"}>
      <header>
        <Crag />
        <Brand />
        {options.steps && <Steps steps={options.steps} />}
        <p class="motto">Your agents in Slack, on your team's terms.</p>
      </header>
      <Main {...options}>{content}</Main>
    </div>,
  );
}

/** `text` says what to do next, and `onward` is the button that does it. No error is left without one. */
export function errorPage(
  c: Context,
  status: ContentfulStatusCode,
  title: string,
  text: Child,
  onward = { label: "Go to the start page", href: "/" },
) {
  return page(
    c,
    { status, title, lead: text },
    <div class="row">
      <Button href={onward.href} kind="primary">
        {onward.label}
      </Button>
    </div>,
  );
}
