// Reads and rewrites a program's `const int NAME = 3;`, which is all that a lesson's slider does.

function declaration(name: string): RegExp {
  return new RegExp(`(?<=\\bconst int ${name} = )-?\\d+(?=;)`);
}

export function readConstant(source: string, name: string): number | undefined {
  const digits = declaration(name).exec(source)?.[0];
  return digits === undefined ? undefined : Number(digits);
}

export function withConstant(source: string, name: string, value: number): string {
  return source.replace(declaration(name), String(value));
}
