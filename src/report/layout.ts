// Text laid out in a terminal's columns, where a Chinese, Japanese or Korean character, or an emoji, takes two.
// Later majors of both libraries take 10 to 25 ms to load, which `check` would pay at every commit.
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { oneLine, stripEscapes } from '../syntax/text.js';

const WIDTH = 100;

/** The library compiles a huge regex for emoji, which plain text can do without. */
const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text));

/** Rows in aligned columns. Cells may be coloured. Columns named in `right` are aligned right. */
export function table(rows: readonly (readonly string[])[], { right = [] }: { right?: number[] } = {}): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  return rows.map((row) =>
    row
      .map((cell, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - widthOf(cell));
        return right.includes(column) ? padding + cell : cell + padding;
      })
      .join('  ')
      .trimEnd(),
  );
}

/** A paragraph of plain text, wrapped, with each line behind `indent`. */
export function wrap(text: string, indent = '', width = WIDTH): string[] {
  const line = oneLine(stripEscapes(text));
  // A long path or address stays whole. Wide scripts have no spaces to break at, so they break anywhere.
  const hard = widthOf(line) > line.length;
  return wrapAnsi(line, width - indent.length, { hard })
    .split('\n')
    .map((row) => indent + row);
}

/** A line of plain text in at most `width` columns, ending in an ellipsis when cut. */
export function fit(line: string, width: number): string {
  if (widthOf(line) <= width) return line;
  let kept = '';
  for (const character of line) {
    if (widthOf(kept + character) >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

/** The blocks that have lines, with a blank line between each two. */
export function spaced(blocks: readonly string[][]): string[] {
  return blocks.filter((lines) => lines.length > 0).flatMap((lines, index) => (index === 0 ? lines : ['', ...lines]));
}
