// Renders a lesson's Markdown with its figures filled in. HTML in it stays text.

import type { MarkedToken, Token, Tokens } from "marked";
import type { ComponentChildren } from "preact";
import { FIGURE } from "./figures";

/** Gives the figure for the text between its braces, or undefined while it is worked out. */
type Fill = (text: string) => string | undefined;

const UNITS = /^(\s+(?:request|sector|transaction|wavefront))s\b/;
/** A line must not break between a number and its unit's symbol. */
const SPACE_BEFORE_SYMBOL = /(?<=^|\d)\s(?=(?:B|µs)\b)/g;

export function Markdown({ tokens, fill }: { tokens: Token[]; fill: Fill }) {
  return <>{tokens.map((token) => render(token as MarkedToken, fill))}</>;
}

function render(token: MarkedToken, fill: Fill): ComponentChildren {
  const inner = "tokens" in token && token.tokens && <Markdown tokens={token.tokens} fill={fill} />;
  switch (token.type) {
    case "paragraph":
      return <p>{inner}</p>;
    case "heading":
      return <h3>{inner}</h3>;
    case "strong":
      return <strong>{inner}</strong>;
    case "em":
      return <em>{inner}</em>;
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <pre>{token.text}</pre>;
    case "link":
      return /^(https?:\/\/|[./#])/i.test(token.href) ? (
        <a class="link" href={token.href}>
          {inner}
        </a>
      ) : (
        inner
      );
    case "list": {
      const items = token.items.map((item) => <li key={item.raw}>{render(item, fill)}</li>);
      return token.ordered ? <ol>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return <Table table={token} fill={fill} />;
    case "text":
    case "escape":
      return inner || withFigures(token.text, fill);
    default:
      return inner || token.raw;
  }
}

/** A slider may bring a figure to 1, and the unit after it then loses its plural. */
function withFigures(text: string, fill: Fill): ComponentChildren {
  return text.split(FIGURE).map((part, index, parts) => {
    if (index % 2 === 0) {
      const afterOne = index > 0 && fill(parts[index - 1] ?? "") === "1";
      return (afterOne ? part.replace(UNITS, "$1") : part).replace(SPACE_BEFORE_SYMBOL, "\u00a0");
    }
    return (
      <b key={index} class="number" aria-busy={fill(part) === undefined}>
        {fill(part) ?? "…"}
      </b>
    );
  });
}

function Table({ table, fill }: { table: Tokens.Table; fill: Fill }) {
  const row = (cells: Tokens.TableCell[]) => (
    <tr>
      {cells.map(({ header, align, tokens }, column) => {
        const Cell = header ? "th" : "td";
        return (
          <Cell key={column} style={{ textAlign: align ?? "left" }}>
            <Markdown tokens={tokens} fill={fill} />
          </Cell>
        );
      })}
    </tr>
  );
  return (
    <table class="figures">
      <thead>{row(table.header)}</thead>
      <tbody>{table.rows.map(row)}</tbody>
    </table>
  );
}
