import { formatTime } from "../text/clock.ts";
import type { Child } from "./rich-text.ts";
import { aside, join, list, type Node, node, num, str } from "./shape.ts";
import { channel, link, person } from "./spans.ts";
import type { Page } from "./types.ts";

const CONTROL =
  /^(?:(?:\w+_)?(?:select|input|button)|checkboxes|radio_buttons|feedback_buttons|overflow|(?:date|time|datetime)picker)$/;

/** A button, menu or field, in a block or in an attachment, or `undefined` for another type. */
export function control(item: Node, page: Page, child: Child): string | undefined {
  const type = str(item.type);
  if (!CONTROL.test(type)) return undefined;

  const option = (value: unknown): string => {
    const { text, url, description } = node(value);
    return join([link(str(url), child(text)), child(description)], " - ");
  };
  const options = (values: unknown): string => join(list(values).map(option), " / ");
  const optionGroup = (value: unknown): string => {
    const group = node(value);
    return `${child(group.label ?? group.text)}: ${options(group.options)}`;
  };
  const ids = (...values: unknown[]): string[] => values.flat().map(str).filter(Boolean);

  const chosen = join(
    [
      option(item.initial_option),
      options(item.initial_options ?? item.selected_options),
      child(item.initial_value),
      ...ids(item.initial_date, item.initial_time, item.timezone),
      item.initial_date_time ? formatTime(num(item.initial_date_time) * 1000, page.view.timeZone) : "",
      ...ids(item.initial_user, item.initial_users).map((id) => person(id, page)),
      ...ids(item.initial_channel, item.initial_channels, item.initial_conversation, item.initial_conversations).map(
        (id) => channel(id, page),
      ),
    ],
    " ",
  );
  const confirm = node(item.confirm);
  const question = join([child(confirm.title), child(confirm.text)], " ");
  const parts = [
    link(str(item.url), child(item.text)),
    child(item.placeholder),
    options(item.options),
    ...list(item.option_groups).map(optionGroup),
    options([item.positive_button, item.negative_button]),
    chosen && `set to ${chosen}`,
    question && `asks ${question}`,
  ];
  return aside(type.replaceAll("_", " "), join(parts, "; "));
}
