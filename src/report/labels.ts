// The lines under a numbered proposal or a proof: each group behind its label.
import { wrap } from './layout.js';
import type { Style } from './style.js';

export const INDENT = '    ';
const LABEL_WIDTH = 10;

export function labelled(label: string, lines: readonly string[], style: Style): string[] {
  return lines.map((line, index) => `${INDENT}${style.dim((index === 0 ? label : '').padEnd(LABEL_WIDTH))}${line}`);
}

/** Wrapped to fit beside a label. */
export function hanging(text: string): string[] {
  const lines = wrap(text, ' '.repeat(INDENT.length + LABEL_WIDTH));
  return lines.map((line, index) => (index === 0 ? '' : '  ') + line.trimStart());
}
