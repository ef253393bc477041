import { type InboxItem, reveal, type Ticket } from "@belay/core";
import { Button, Card, Expander, Facts, Field, Form, Notice, Time, type Tone } from "../../pages/index.ts";
import { Verbatim } from "../parts.tsx";
import type { Visit } from "../visit.ts";

type Shown<Kind> = { visit: Visit; item: Extract<InboxItem, { kind: Kind }>; whole?: boolean };
type Endings = Partial<Record<Ticket["state"], [text: string, tone?: Tone]>>;

const WRITE_ENDINGS: Endings = {
  approved: ["Approved. Belay is sending it."],
  done: ["Approved, and done.", "good"],
  failed: ["Approved, but it did not go through, or its outcome is unknown. The agent has been told why.", "warn"],
  rejected: ["Rejected. Nothing was done."],
  expired: ["Expired. Nothing was done."],
  cancelled: ["Cancelled. Nothing was done."],
};

const QUESTION_ENDINGS: Endings = {
  done: ["Answered.", "good"],
  failed: ["It could not be asked.", "warn"],
  expired: ["It expired with no answer."],
  cancelled: ["It was withdrawn."],
};

function Ending({ ticket: { state }, endings }: { ticket: Ticket; endings: Endings }) {
  const [text, tone] = endings[state] ?? [];
  return text ? (
    <Notice tone={tone} icon={state === "approved" ? "waiting" : undefined}>
      {text}
    </Notice>
  ) : null;
}

function Age({ ticket, now }: { ticket: Ticket; now: number }) {
  return (
    <>
      Asked <Time at={ticket.createdAt} now={now} />
      {ticket.state === "waiting" && [", expires ", <Time at={ticket.expiresAt} now={now} />]}
    </>
  );
}

const inSlack = (link: string | undefined) =>
  link && (
    <Button href={link} kind="quiet" compact newTab>
      Open in Slack
    </Button>
  );

function Verdicts({ visit: { path }, item: { ticket, held }, whole }: Shown<"write">) {
  const base = path(`/inbox/${ticket.id}`);
  const waivable = held.waivers.length > 0;
  const open = (
    <Button href={base} kind="quiet">
      {held.editable ? "Edit, or add a note" : "Add a note"}
    </Button>
  );
  return (
    <>
      <div class="row">
        <Form action={`${base}/approve`} submit="Approve" icon="check" />
        {waivable && <Form action={`${base}/always`} submit="Always allow" kind="plain" />}
        <Form action={`${base}/reject`} submit="Reject" kind="danger" />
        {!whole && open}
      </div>
      {waivable && <p class="hint">Always allow covers this agent and these reasons for eight hours.</p>}
      {whole && held.editable && (
        <Form action={`${base}/edit`}>
          <Expander title="Edit the text">
            <Field name="text" label="Your text" hint="Markdown. The agent is told." value={held.text} rows={8} />
            <div class="row">
              <Button kind="primary">Approve with this text</Button>
            </div>
          </Expander>
        </Form>
      )}
      {whole && (
        <Form action={`${base}/note`}>
          <Expander title="Reject with a note">
            <Field name="note" label="Note for the agent" rows={3} />
            <div class="row">
              <Button kind="danger">Reject and send the note</Button>
            </div>
          </Expander>
        </Form>
      )}
    </>
  );
}

/** All that the card in Slack shows, uncut. */
function HeldWrite(props: Shown<"write">) {
  const { ticket, held, link } = props.item;
  const age = <Age ticket={ticket} now={props.visit.core.now()} />;
  return (
    <Card
      icon="shield"
      tone={ticket.state === "waiting" ? "warn" : undefined}
      title="A held write"
      text={age}
      actions={inSlack(link)}
    >
      <Ending ticket={ticket} endings={WRITE_ENDINGS} />
      <Facts
        items={[
          ["Agent", held.client],
          ["Sent as", held.sentAs],
          ["Where", held.where],
          ["Seen by", held.audience],
          ["Held because", held.reasons.map(({ text }) => <div>{text}</div>)],
        ]}
      />
      {held.about && <Verbatim label="What it does" text={reveal(held.about)} />}
      {held.text && <Verbatim label={held.edited ? "Text, as edited" : "Text"} text={reveal(held.text)} />}
      <Verbatim label={`Tool: ${held.shownTool}`} text={reveal(held.shownArguments)} />
      {ticket.state === "waiting" && <Verdicts {...props} />}
    </Card>
  );
}

function Question({ visit: { core, actor, path }, item: { ticket, question, asked, link } }: Shown<"question">) {
  const base = path(`/inbox/${ticket.id}`);
  const waiting = ticket.state === "waiting";
  const withdraw = waiting && ticket.memberId === actor.member.id && (
    <Form action={`${base}/withdraw`} submit="Withdraw" kind="plain" compact />
  );
  const options = question.options.map((option) => (
    <Button name="answer" value={option}>
      {reveal(option)}
    </Button>
  ));
  const title = asked ? "A question for you" : "Your agent's question";
  return (
    <Card
      icon="message"
      title={title}
      text={<Age ticket={ticket} now={core.now()} />}
      actions={[inSlack(link), withdraw]}
    >
      <Ending ticket={ticket} endings={QUESTION_ENDINGS} />
      <Verbatim label={`From ${question.from}`} text={reveal(question.written)} />
      {waiting && asked && options.length > 0 && <Form action={`${base}/choose`} actions={options} />}
      {waiting && asked && (
        <Form action={`${base}/answer`} submit="Send the answer">
          <Field name="answer" label="Your answer" rows={2} required />
        </Form>
      )}
    </Card>
  );
}

/** `whole` adds the forms that need a page of their own. */
export function TicketCard({ item, ...rest }: { visit: Visit; item: InboxItem; whole?: boolean }) {
  return item.kind === "write" ? <HeldWrite item={item} {...rest} /> : <Question item={item} {...rest} />;
}
