const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

/** Each is one stroked path on a 24-unit square. */
const ICONS = {
  activity: "M3 12h4l3-8 4 16 3-8h4",
  alert: "M12 4 2.5 20h19zM12 10v4M12 17v.1",
  back: "m14 6-6 6 6 6",
  bot: "M6 8h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2zM12 8V4M9 13v2M15 13v2",
  chart: "M4 4v16h16M9 16v-4M13.5 16V8M18 16v-6",
  check: "m5 12.5 4.5 4.5L19 7.5",
  clock: `${RING}M12 7v5l3 2`,
  copy: "M10 9h9a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-9a1 1 0 0 1 1-1zM5 15H4V5a1 1 0 0 1 1-1h10v1",
  cross: "m6 6 12 12M18 6 6 18",
  download: "M12 4v11m-5-4 5 5 5-5M4 20h16",
  external: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
  hash: "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15",
  inbox: "M3 13 6 5h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  info: `${RING}M12 11v5M12 8v.1`,
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM11.5 12.5 20 4M16.5 7.5l3 3",
  ledger: "M6 3h13v18H6a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM9 8h6M9 12h6M9 16h3",
  link: "M9 7H8a5 5 0 0 0 0 10h1M15 7h1a5 5 0 0 1 0 10h-1M8.5 12h7",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  menu: "M4 7h16M4 12h16M4 17h16",
  message: "M4 5h16v12H9l-5 4z",
  next: "m10 6 6 6-6 6",
  pause: "M8 5v14M16 5v14",
  people:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2.5 20a6.5 6 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6M18.5 15a6 6 0 0 1 3 5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM5 21a7 6 0 0 1 14 0",
  play: "M7 4.5v15L19.5 12z",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  plus: "M12 5v14M5 12h14",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5 12 5 5",
  settings: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM9 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  shield: "m12 3 8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zm-3 9 2 2 4-4",
  signout: "M10 4H4v16h6M10 12h11m-4-4 4 4-4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  waiting: "M12 3a9 9 0 1 0 9 9",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
