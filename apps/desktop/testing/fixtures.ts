const PEOPLE = ["Ana Ruiz", "Ben Okafor", "Chiyo Mori"];
const SENTENCES = [
  "The deploy to staging finished and the smoke tests are green.",
  "Can someone look at the retry logic in the billing worker before lunch?",
  "I moved the review to Thursday, since two of us are out tomorrow.",
  "Latency is back under 200 ms after the index was rebuilt.",
];

export function timeOf(index: number): string {
  const pad = (value: number) => String(value).padStart(2, "0");
  return `Today at 4:${pad(Math.floor(index / 60))}:${pad(index % 60)} PM`;
}

export const history = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    sender: PEOPLE[index % PEOPLE.length],
    time: timeOf(index),
    text: `${SENTENCES[index % SENTENCES.length]} (${index})`,
  }));

export const LAYOUTS = ["owned", "beside", "wrapped", "tall"];

export const POLL = { sender: "Polly", badge: "APP", time: timeOf(800), text: "Lunch?", buttons: ["Pizza", "Pasta"] };

const fromBot = (index: number, content: object) => ({
  sender: "Belay",
  badge: "APP",
  time: timeOf(index),
  ...content,
});

export const APPROVAL = fromBot(900, {
  header: "Belay approval",
  text: "Post to #general: we ship tonight",
  buttons: ["Approve", "Allow here", "Always allow", "Edit", "Reject", "Open in Belay"],
});

export const QUESTION = fromBot(901, {
  text: "Which colour?",
  buttons: ["Crimson", "Close", "Send now"],
  context: "Belay question from Mia Chen's agent",
});

// These hold no word that marks a card, so only their sender identifies them.
export const PERMISSION = fromBot(902, { text: "Run `make clean`?", buttons: ["Allow", "Deny"] });
export const CHOICE = fromBot(903, { text: "Which database?", buttons: ["Postgres", "SQLite"] });
export const AWAY = fromBot(904, { text: "Your agent is waiting at the keyboard.", buttons: ["Switch Away on"] });
export const WHICH = fromBot(905, { text: "Which question do you mean?", buttons: ["First", "Second"] });

export const EDIT_MODAL = { title: "Edit and approve", field: "textarea", buttons: ["Submit", "Reject with a note"] };
