/** A result's verdict, and the receipt that a line is about. */
const LEADS = /^\[(?:Failed,|Refused,|Outcome unknown,|tkt_)[^\]]*\] |^rcp_\w+: /gm;
const TOOLS_ASIDE = / \(slack_\w+(?: or slack_\w+)*\)/g;
const ADVICE_TO_AGENTS = /\bslack_[a-z]|`key`|\bas: "|\b(?:the ts|Leave "\w+" out|leave "\w+" out)/;

/** An error as a person should read it: what went wrong, without the advice on tools and arguments that follows. */
export function forPeople(text: string): string {
  const plain = text.replace(LEADS, "").replace(TOOLS_ASIDE, "").replace("no message with that ts", "no such message");
  const [first, ...rest] = plain.split(/(?<=\.)(?=\s)|(?=\n)/);
  return [first, ...rest.filter((sentence) => !ADVICE_TO_AGENTS.test(sentence))].join("");
}
