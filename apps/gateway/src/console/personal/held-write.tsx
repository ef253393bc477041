import {
  type HeldMessage,
  type HeldText,
  markedRuns,
  messageFields,
  messageTitle,
  NEVER_COVERED,
  offersOf,
  reveal,
  type Ticket,
} from "@belay/core";
import type { Child, PropsWithChildren } from "hono/jsx";
import { Button, Card, Checkbox, Expander, Facts, Field, Form, Notice, type Tone } from "../../pages/index.ts";
import { Lines, Verbatim } from "../parts.tsx";
import { Age, inSlack, type Shown } from "./ticket-parts.tsx";

const TONES: Partial<Record<Ticket["state"], Tone>> = { done: "good", failed: "warn" };

const EDIT_HINT = "Markdown. Approving sends this text, and the agent is told.";

const slackLink = (url: string, text: string) => (
  <a href={url} target="_blank" rel="noreferrer">
    {text}
  </a>
);

const markedText = (shown: HeldText) =>
  markedRuns(reveal(shown.text ?? ""), shown).map((run) => (run.marked ? <mark>{run.text}</mark> : run.text));

/** One of several messages. With `editable` it has fields, and must be inside the form that decides them. */
function Message({ message, editable }: { message: HeldMessage; editable: boolean }) {
  const { number, place, concern, leftOut, edited } = message;
  const fields = messageFields(message);
  return (
    <section class="stack held-message" aria-label={`Message ${number}`}>
      <Lines under={leftOut ? "Left out" : `Seen by ${place.audience}`}>
        <strong>{messageTitle(message)}</strong>
      </Lines>
      {!leftOut && concern && (
        <p class="small muted">
          {slackLink(concern.link, "In reply to")} {concern.text ?? "a message"}
        </p>
      )}
      {!leftOut && <Verbatim label={edited ? "Text, as edited" : "Text"} text={markedText(message)} />}
      {!leftOut && editable && (
        <>
          <Checkbox name={fields.leaveOut} label={`Leave out message ${number}`} />
          <Expander title={`Edit message ${number}`}>
            <Field
              name={fields.text}
              label={`Your text for message ${number}`}
              hint={EDIT_HINT}
              value={message.text}
              rows={4}
            />
          </Expander>
        </>
      )}
    </section>
  );
}

function Verdicts({ visit: { path }, item: { ticket, held }, whole, children }: PropsWithChildren<Shown<"write">>) {
  const base = path(`/inbox/${ticket.id}`);
  const offers = offersOf(held);
  // One form, so that whichever button is pressed, what was typed goes with it.
  return (
    <Form action={`${base}/decide`}>
      {children}
      {whole && held.editable && (
        <Expander title="Edit the text">
          <Field name="text" label="Your text" hint={EDIT_HINT} value={held.text} rows={8} />
        </Expander>
      )}
      {whole && (
        <Expander title="Add a note to a rejection">
          <Field name="note" label="Note for the agent" rows={3} />
        </Expander>
      )}
      <div class="row">
        <Button name="choice" value="approve" kind="primary" icon="check">
          Approve
        </Button>
        {offers.map(({ width, label }) => (
          <Button name="choice" value={width}>
            {label}
          </Button>
        ))}
        {!whole && <Button href={base}>{held.messages ? "Edit or leave out" : "Edit"}</Button>}
        <Button name="choice" value="reject" kind="danger">
          Reject
        </Button>
      </div>
      {offers.length > 0 && (
        <div class="hint">
          {[...offers.map(({ covers }) => covers), NEVER_COVERED].map((text) => (
            <p>{text}</p>
          ))}
        </div>
      )}
    </Form>
  );
}

function Outcome({ visit, item: { ticket, outcome } }: Shown<"write">) {
  if (!outcome) return null;
  return (
    <Notice tone={TONES[ticket.state]} icon={ticket.state === "approved" ? "waiting" : undefined}>
      {outcome.headline} {outcome.detail.map((run) => (run.url ? slackLink(run.url, run.text) : run.text))}
      {outcome.next && <a href={visit.path(`/inbox/${outcome.next}`)}>Open the new card</a>}
    </Notice>
  );
}

/** What the inbox keeps of an approval that did not go through. */
export function FailedWrite(props: Shown<"write">) {
  const { ticket, held } = props.item;
  const open = (
    <Button href={props.visit.path(`/inbox/${ticket.id}`)} compact>
      See the write
    </Button>
  );
  const where = held.places.map(({ name }) => name).join(", ");
  return (
    <Card
      id={`${ticket.id}-failed`}
      icon="alert"
      tone="warn"
      title={`A write of ${held.client}`}
      text={where}
      actions={open}
    >
      <Outcome {...props} />
    </Card>
  );
}

/** All that the card in Slack shows, uncut. */
export function HeldWrite(props: Shown<"write">) {
  const { ticket, held, link } = props.item;
  const { places, concerns, messages } = held;
  const [only] = places.length === 1 ? places : [];
  // Each of several messages says for itself where it goes and what it answers.
  const where: [string, Child][] = [
    ["Where", only?.name ?? places.map(({ name, audience }) => <div>{`${name}: ${audience}`}</div>)],
    ["Seen by", only?.audience],
  ];
  const waiting = ticket.state === "waiting";
  const content = (
    <>
      {held.text && <Verbatim label={held.edited ? "Text, as edited" : "Text"} text={markedText(held)} />}
      {messages?.map((message) => (
        <Message message={message} editable={waiting && Boolean(props.whole)} />
      ))}
      {held.quotations?.map(({ source, passage }) => (
        <Verbatim label={`Repeated from ${source}`} text={reveal(passage)} />
      ))}
      {messages && held.shownArguments === "{}" ? (
        <p class="small muted">Tool: {held.shownTool}</p>
      ) : (
        <Verbatim label={`Tool: ${held.shownTool}`} text={reveal(held.shownArguments)} />
      )}
    </>
  );
  return (
    <Card
      id={ticket.id}
      icon="shield"
      tone={ticket.state === "waiting" ? "warn" : undefined}
      title="A held write"
      text={<Age ticket={ticket} now={props.visit.core.now()} />}
      actions={inSlack(link)}
    >
      <Outcome {...props} />
      <Facts
        items={[
          ["Agent", held.client],
          ["Sent as", held.sentAs],
          ...(messages ? [] : where),
          ["Held because", held.reasons.map((reason) => <div>{reason.text}</div>)],
        ]}
      />
      {held.about && <Verbatim label="What it does" text={reveal(held.about)} />}
      {held.excerpt && <Verbatim label="How the file starts" text={reveal(held.excerpt)} />}
      {(messages ? [] : concerns).map(({ link, text }) => {
        const label = slackLink(link, "The message concerned");
        return text ? <Verbatim label={label} text={text} /> : <p>{label}</p>;
      })}
      {waiting ? <Verdicts {...props}>{content}</Verdicts> : content}
      {ticket.state === "approved" && (
        <Form action={props.visit.path(`/inbox/${ticket.id}/decide`)}>
          <div class="row">
            <Button name="choice" value="withdraw" kind="danger">
              Withdraw
            </Button>
          </div>
        </Form>
      )}
    </Card>
  );
}
