/** The accessibility library's roles, each with its names in UI Automation, macOS, AT-SPI and ARIA. */
const ALIASES: Record<string, string> = {
  alert: "",
  application: "app",
  button: "pushbutton splitbutton togglebutton popupbutton menubutton",
  check_box: "",
  combo_box: "",
  dialog: "sheet",
  group: "pane panel section tree outline custom",
  heading: "header",
  image: "img",
  link: "hyperlink",
  list: "listbox tree outline",
  list_item: "option",
  menu: "",
  menu_bar: "",
  menu_item: "",
  navigation: "main landmark pane",
  progress_bar: "",
  radio_button: "radio",
  scroll_bar: "",
  scroll_thumb: "thumb",
  separator: "splitter",
  slider: "",
  spin_button: "spinner",
  split_group: "",
  static_text: "text label",
  status: "statusbar",
  switch: "",
  tab: "tabitem pagetab",
  tab_group: "tablist",
  table: "grid datagrid",
  table_cell: "cell",
  table_row: "row dataitem",
  text_area: "edit textbox entry input",
  text_field: "edit textbox entry input searchbox",
  toolbar: "",
  tooltip: "",
  tree_item: "row",
  unknown: "custom",
  web_area: "document",
  window: "frame",
};

const plain = (role: string) => role.toLowerCase().replace(/^ax|[\s_-]/g, "");

/** The roles that a name, from any system, can stand for. */
export function rolesNamed(name: string): string[] {
  const wanted = plain(name);
  return Object.entries(ALIASES)
    .filter(([role, aliases]) => plain(role) === wanted || (wanted && aliases.split(" ").includes(wanted)))
    .map(([role]) => role);
}
