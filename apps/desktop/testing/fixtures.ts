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

export const APPROVAL = {
  sender: "Belay",
  time: timeOf(900),
  header: "Belay approval",
  text: "Post to #general: we ship tonight",
  buttons: ["Approve", "Reject", "Always allow", "Open in Belay"],
};

export const QUESTION = {
  sender: "Belay",
  time: timeOf(901),
  text: "Which colour?",
  buttons: ["Crimson", "Close", "Send now"],
  context: "Belay question from Mia Chen's agent",
};
