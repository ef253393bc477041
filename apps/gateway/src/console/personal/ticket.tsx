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

const EDIT_HINT = "Markdown. Approving sends this text, and the agent is told.";

function Verdicts({ visit: { path }, item: { ticket, held }, whole }: Shown<"write">) {
  const base = path(`/inbox/${ticket.id}`);
  const waivable = held.waivers.length > 0;
  const open = (
    <Button href={base} kind="quiet">
      {held.editable ? "Edit, or add a note" : "Add a note"}
    </Button>
  );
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
        {waivable && (
          <Button name="choice" value="always">
            Always allow
          </Button>
        )}
        <Button name="choice" value="reject" kind="danger">
          Reject
        </Button>
        {!whole && open}
      </div>
      {waivable && <p class="hint">Always allow covers this agent and these reasons for eight hours.</p>}
    </Form>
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

function AnswerForm({ visit, item: { ticket, question, audience } }: Shown<"question">) {
  const { where = "Slack", seenBy = "everyone who can open that conversation" } = audience ?? {};
  const options = question.options.map((option, index) => (
    <Button name="option" value={String(index)}>
      {reveal(option)}
    </Button>
  ));
  const remarkHint = "Only the agent is shown it. Unless it is one of the options, it leaves the question open.";
  return (
    <Form
      action={visit.path(`/inbox/${ticket.id}/answer`)}
      submit="Send"
      kind={options.length > 0 ? "plain" : "primary"}
    >
      <Notice>
        Your answer goes to the agent, and is shown with your name under the question in {where}. Seen by: {seenBy}.
      </Notice>
      {options.length > 0 && <div class="row">{options}</div>}
      {options.length > 0 ? (
        <Field name="answer" label="A remark" hint={remarkHint} rows={2} />
      ) : (
        <Field name="answer" label="Your answer" rows={2} required />
      )}
    </Form>
  );
}

function Question({ visit, item }: Shown<"question">) {
  const { core, actor, path } = visit;
  const { ticket, question, asked, link } = item;
  const base = path(`/inbox/${ticket.id}`);
  const waiting = ticket.state === "waiting";
  const withdraw = waiting && ticket.memberId === actor.member.id && (
    <Form action={`${base}/withdraw`} submit="Withdraw" kind="plain" compact />
  );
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
      {waiting && asked && <AnswerForm visit={visit} item={item} />}
    </Card>
  );
}

/** `whole` adds the fields that need a page of their own. */
export function TicketCard({ item, ...rest }: { visit: Visit; item: InboxItem; whole?: boolean }) {
  return item.kind === "write" ? <HeldWrite item={item} {...rest} /> : <Question item={item} {...rest} />;
}
