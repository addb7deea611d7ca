import { styleText } from 'node:util';
import { stripEscapes } from '../syntax/text.js';

type Paint = (text: string) => string;
export type Style = Record<'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan' | 'magenta' | 'plain', Paint>;

/** Each function also strips terminal escapes from its text, so that users' text stays text. Do not nest them. */
export function createStyle(color: boolean): Style {
  const paint =
    (name: Exclude<keyof Style, 'plain'>): Paint =>
    (text) =>
      // The caller has already decided; newer Node versions would check stdout again.
      color
        ? Reflect.apply(styleText, undefined, [name, stripEscapes(text), { validateStream: false }])
        : stripEscapes(text);
  return {
    plain: stripEscapes,
    bold: paint('bold'),
    dim: paint('dim'),
    red: paint('red'),
    yellow: paint('yellow'),
    green: paint('green'),
    cyan: paint('cyan'),
    magenta: paint('magenta'),
  };
}
