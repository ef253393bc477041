import { aside, join, list, type Node, node, num, str } from "./shape.ts";
import { link, person } from "./spans.ts";
import type { Page } from "./types.ts";

/** The `room` of the message that stands for a huddle. */
export function huddle(room: Node, page: Page): string {
  const people = list(room.participant_history ?? room.participants).map((id) => person(str(id), page));
  return aside("huddle", join([str(room.name), ...facts(room, people, page)], "; "));
}

/** A call in another app, such as Zoom. */
export function call(block: Node, page: Page): string {
  const details = node(node(block.call).v1);
  const name = (each: Node) => (each.slack_id ? person(str(each.slack_id), page) : str(each.display_name));
  const everyone = [...list(details.all_participants), ...list(details.active_participants)];
  const people = [...new Set(everyone.map((each) => name(node(each))))];
  const title = link(str(details.join_url), str(details.name));
  return aside("call", join([title, ...facts(details, people, page)], "; "));
}

function facts(meeting: Node, people: string[], page: Page): string[] {
  const start = num(meeting.date_start);
  const seconds = num(meeting.date_end) - start;
  const length = seconds < 60 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  const names = join(people, ", ");
  return [
    meeting.created_by ? `started by ${person(str(meeting.created_by), page)}` : "",
    names && `with ${names}`,
    start && seconds > 0 ? `lasted ${length}` : meeting.has_ended ? "ended" : start ? "not ended" : "",
  ];
}
