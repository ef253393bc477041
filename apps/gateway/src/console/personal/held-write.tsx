import { markedRuns, NEVER_COVERED, offersOf, reveal, type Ticket } from "@belay/core";
import { Button, Card, Expander, Facts, Field, Form, Notice, type Tone } from "../../pages/index.ts";
import { Verbatim } from "../parts.tsx";
import { Age, inSlack, type Shown } from "./ticket-parts.tsx";

const TONES: Partial<Record<Ticket["state"], Tone>> = { done: "good", failed: "warn" };

const EDIT_HINT = "Markdown. Approving sends this text, and the agent is told.";

const slackLink = (url: string, text: string) => (
  <a href={url} target="_blank" rel="noreferrer">
    {text}
  </a>
);

function Verdicts({ visit: { path }, item: { ticket, held }, whole }: Shown<"write">) {
  const base = path(`/inbox/${ticket.id}`);
  const offers = offersOf(held);
  // One form, so that whichever button is pressed, what was typed goes with it.
  return (
    <Form action={`${base}/decide`}>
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
        {!whole && <Button href={base}>Edit</Button>}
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
  const { places, concerns } = held;
  const [only] = places.length === 1 ? places : [];
  const text = markedRuns(reveal(held.text ?? ""), held).map((run) =>
    run.marked ? <mark>{run.text}</mark> : run.text,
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
          ["Where", only?.name ?? places.map(({ name, audience }) => <div>{`${name}: ${audience}`}</div>)],
          ["Seen by", only?.audience],
          ["Held because", held.reasons.map((reason) => <div>{reason.text}</div>)],
        ]}
      />
      {held.about && <Verbatim label="What it does" text={reveal(held.about)} />}
      {held.excerpt && <Verbatim label="How the file starts" text={reveal(held.excerpt)} />}
      {concerns.map(({ link, text }) => {
        const label = slackLink(link, "The message concerned");
        return text ? <Verbatim label={label} text={text} /> : <p>{label}</p>;
      })}
      {held.text && <Verbatim label={held.edited ? "Text, as edited" : "Text"} text={text} />}
      {held.quotations?.map(({ source, passage }) => (
        <Verbatim label={`Repeated from ${source}`} text={reveal(passage)} />
      ))}
      <Verbatim label={`Tool: ${held.shownTool}`} text={reveal(held.shownArguments)} />
      {ticket.state === "waiting" && <Verdicts {...props} />}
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
