// Driven by the installed @slack/types, so a type that Slack adds fails here until it is rendered.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { refsOf, renderMessages } from "../index.ts";

const resolve = createRequire(import.meta.url).resolve;
const declared = ["blocks", "block-elements", "composition-objects"].flatMap((file) => {
  const source = readFileSync(resolve(`@slack/types/dist/block-kit/${file}.d.ts`), "utf8");
  return Array.from(source.matchAll(/^ {4}type: '(\w+)';/gm), ([, type]) => type);
});

// Every word "seen<n>x" in a sample must be in what is rendered.
let count = 0;
const seen = () => `seen${count++}x`;
const url = () => `https://a.example/${seen()}`;
const plain = () => ({ type: "plain_text", text: seen() });
const run = () => ({ elements: [{ type: "text", text: seen() }] });
const rich = () => ({ type: "rich_text", elements: [{ type: "rich_text_section", ...run() }] });
const image = () => ({ type: "image", alt_text: seen(), image_url: url() });
const button = () => ({ type: "button", text: plain(), url: url(), confirm: { title: plain(), text: plain() } });
const option = () => ({ text: plain(), description: plain(), url: url() });
const menu = () => ({ placeholder: plain(), options: [option()], initial_option: option() });
const groups = () => ({ option_groups: [{ label: plain(), options: [option()] }], initial_options: [option()] });
const field = () => ({ placeholder: plain(), initial_value: seen() });
const link = () => ({ text: seen(), url: url() });
const card = () => ({ title: plain(), subtitle: plain(), body: plain(), hero_image: image(), actions: [button()] });
const task = () => ({
  title: seen(),
  status: seen(),
  details: rich(),
  output: rich(),
  sources: [{ type: "url", ...link() }],
});
const points = () => [{ label: seen(), value: 1 }];
const each = (types, make) => Object.fromEntries(types.split(" ").map((type) => [type, make()]));

const samples = {
  ...each("plain_text mrkdwn markdown raw_text raw_number text", () => ({ text: seen() })),
  ...each("link url attachment_mention work_object_mention workflow_mention", link),
  ...each("rich_text_section rich_text_quote rich_text_preformatted", run),
  ...each("button workflow_button icon_button", button),
  ...each("checkboxes radio_buttons overflow static_select external_select", menu),
  ...each("multi_static_select multi_external_select", groups),
  ...each("email_text_input number_input plain_text_input url_text_input", field),
  ...each("actions context context_actions", () => ({ elements: [button(), image()] })),
  ...each("table data_table", () => ({ caption: seen(), rows: [[rich()], [{ type: "raw_text", text: seen() }]] })),
  ...each("user canvas_user_mention", () => ({ user_id: "U1" })),
  ...each("emoji icon", () => ({ name: seen() })),
  ...each("divider file_input", () => ({})),
  alert: { text: plain(), level: seen() },
  auth_provider: { name: plain(), description: plain(), auth_url: url(), connected_identity: plain() },
  card: card(),
  carousel: { elements: [{ type: "card", ...card() }] },
  container: { title: plain(), rich_text_title: rich(), subtitle: plain(), child_blocks: [rich()] },
  data_visualization: {
    title: seen(),
    chart: { segments: points(), series: [{ name: seen(), data: points() }], axis_config: { x_label: seen() } },
  },
  file: { external_id: seen() },
  header: { text: plain() },
  image: { ...image(), title: plain() },
  input: { label: plain(), hint: plain(), element: { type: "plain_text_input", ...field() } },
  layout: { label: seen(), rows: [{ items: [{ block: rich() }] }] },
  rich_text: rich(),
  section: { text: plain(), fields: [plain()], accessory: button() },
  task_card: task(),
  plan: { title: seen(), tasks: [task()] },
  video: { title: plain(), title_url: url(), video_url: url(), alt_text: seen(), description: plain() },
  datepicker: { initial_date: seen() },
  timepicker: { initial_time: seen(), timezone: seen() },
  datetimepicker: { initial_date_time: 1798794000 },
  feedback_buttons: { positive_button: { text: plain() }, negative_button: { text: plain() } },
  users_select: { initial_user: "U1" },
  multi_users_select: { initial_users: ["U1"] },
  channels_select: { initial_channel: "C1" },
  multi_channels_select: { initial_channels: ["C1"] },
  conversations_select: { initial_conversation: "C1" },
  multi_conversations_select: { initial_conversations: ["C1"] },
  rich_text_input: { initial_value: rich() },
  rich_text_list: { elements: rich().elements },
  broadcast: { range: seen() },
  canvas: { file_id: seen(), label: seen(), ...link() },
  canvas_message_unfurl: { root_message_ts: seen(), root_message_channel: "C1" },
  color: { value: seen() },
  channel: { channel_id: "C1" },
  date: { timestamp: 1798794000, format: `${seen()} {date}`, url: url() },
  message_mention: { channel_id: "C1", message_ts: seen(), ...link() },
  team: { team_id: seen() },
  usergroup: { usergroup_id: "S1" },
  action_cell: { element: button() },
};
const CHARTS = ["pie", "bar", "area", "line"];

test("there is a sample of every type that Slack declares", () => {
  expect(Object.keys(samples).sort()).toEqual([...new Set(declared)].filter((type) => !CHARTS.includes(type)).sort());
});

test.each(Object.keys(samples))("%s is known, loses no words, and has its IDs named", (type) => {
  const messages = [{ ts: "1798794000.000100", blocks: [{ ...samples[type], type }] }];
  const refs = refsOf(messages);
  const names = {
    user: (id) => (refs.users.has(id) ? { name: "named" } : undefined),
    channel: (id) => (refs.channels.has(id) ? "named" : undefined),
    group: (id) => (refs.groups.has(id) ? "named" : undefined),
  };
  const [entry] = renderMessages(messages, { names, timeZone: "UTC" }).entries;
  const json = JSON.stringify(samples[type]);
  expect(entry).not.toMatch(/unknown block|unknown:$/);
  for (const word of json.match(/seen\d+x/g) ?? []) expect(entry).toContain(word);
  if (/"[UCS]1"/.test(json)) expect(entry).toMatch(/[@#]named/);
});
