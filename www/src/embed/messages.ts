// What an iframe embed and the page around it say to each other. Anything else that arrives is ignored.

export type Message =
  /** From the iframe: the height that shows it whole, in CSS pixels. */
  | { type: "warplens:height"; height: number }
  /** To the iframe. */
  | { type: "warplens:theme"; theme: "light" | "dark" };

const MAX_HEIGHT = 20_000;

export function readMessage(data: unknown): Message | null {
  const { type, height, theme } = Object(data);
  if (type === "warplens:height" && typeof height === "number" && height >= 0 && height <= MAX_HEIGHT) {
    return { type, height };
  }
  return type === "warplens:theme" && (theme === "light" || theme === "dark") ? { type, theme } : null;
}
