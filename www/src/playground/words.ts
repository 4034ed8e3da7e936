// Lists of words as a shell would read and write them, for arguments and macros.

export function splitWords(text: string): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

export function joinWords(words: readonly string[]): string {
  return words
    .map((word) => (/^[^\s"']+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`))
    .join(" ");
}

/** `N=64`, `-DN=64`, or `FAST` for `FAST=1`. */
export function parseDefines(text: string): Record<string, string> {
  const words = splitWords(text).map((word) => word.replace(/^-D/, ""));
  return Object.fromEntries(
    words.filter(Boolean).map((word) => {
      const [name = "", ...value] = word.split("=");
      return [name, value.length > 0 ? value.join("=") : "1"];
    }),
  );
}

export function formatDefines(defines: Record<string, string>): string {
  return joinWords(Object.entries(defines).map(([name, value]) => `${name}=${value}`));
}
