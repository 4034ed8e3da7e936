// The colours, once, for the style sheet and for drawings. Each is a CSS variable too: `--ink`, `--bad-soft`.

/** Light, then dark. Text colours keep a contrast of 4.5 on every ground. */
const COLOURS = {
  page: ["#f6f5f1", "#111318"],
  surface: ["#ffffff", "#191c23"],
  sunken: ["#efeee9", "#232731"],
  line: ["#dfddd6", "#2e333f"],
  rule: ["#b4b2aa", "#515868"],
  muted: ["#5d616b", "#a0a7b6"],
  ink: ["#1a1d24", "#e9ebf0"],
  accent: ["#3b4cca", "#9aa8ff"],
  "accent-soft": ["#ebedfd", "#252b4d"],
  "on-accent": ["#ffffff", "#11142b"],
  ideal: ["#0b6e5c", "#55d3b6"],
  "ideal-soft": ["#e2f4ee", "#15312d"],
  wasteful: ["#875600", "#f0bd5a"],
  "wasteful-soft": ["#fcf1d9", "#372c15"],
  bad: ["#b8341b", "#ff957d"],
  "bad-soft": ["#fdebe5", "#3c211d"],
  waste: ["#e8683f", "#e2714e"],
  keyword: ["#7636b8", "#cfa6ff"],
  type: ["#0d6488", "#74c7ec"],
  literal: ["#9a4a00", "#f2b37e"],
} as const;

/** The lanes' ramp. It runs in lightness as well as hue, so that order shows without colour vision. */
const RAMP = {
  light: [
    [62, 48, 170],
    [40, 112, 214],
    [20, 166, 186],
    [104, 204, 132],
  ],
  dark: [
    [128, 112, 250],
    [78, 156, 250],
    [54, 200, 212],
    [160, 232, 150],
  ],
} as const;

export type Scheme = "light" | "dark";
export type Colour = keyof typeof COLOURS;

export interface Palette extends Record<Colour, string> {
  /** By lane: its colour, and the colour of text on it. */
  lanes: { fill: string; text: string }[];
}

export const FONTS = {
  sans: 'Inter, system-ui, -apple-system, "Segoe UI", sans-serif',
  mono: 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
};

export const PALETTES: Record<Scheme, Palette> = { light: palette("light"), dark: palette("dark") };

/** The tokens as CSS. They follow the `color-scheme` of the element that uses them. */
export const TOKENS = `:root, :host { --sans: ${FONTS.sans}; --mono: ${FONTS.mono}; ${Object.entries(COLOURS)
  .map(([name, [light, dark]]) => `--${name}: light-dark(${light}, ${dark});`)
  .join(" ")} }`;

function palette(scheme: Scheme): Palette {
  const colours = Object.entries(COLOURS).map(([name, pair]) => [name, pair[scheme === "light" ? 0 : 1]]);
  const lanes = Array.from({ length: 32 }, (_, lane) => ({
    fill: blend(RAMP[scheme], lane / 31),
    text: scheme === "light" && lane < 13 ? "#ffffff" : "#0c1222",
  }));
  return { ...Object.fromEntries(colours), lanes };
}

function blend(stops: readonly (readonly number[])[], at: number): string {
  const position = at * (stops.length - 1);
  const channel = (index: number) =>
    stops.reduce((sum, stop, i) => sum + (stop[index] ?? 0) * Math.max(0, 1 - Math.abs(position - i)), 0);
  return `rgb(${[0, 1, 2].map((index) => Math.round(channel(index))).join(",")})`;
}
