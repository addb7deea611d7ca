import { re } from '../grammar/pattern.js';

const WRONG = re`
  ^\W*(?:don'?t|do not|never|avoid|bad|wrong|incorrect|instead of|not|banned|forbidden|prohibited)
  (?: (?:use|run|do|this|pattern|command|api))*\W*$
  |^(?:❌|🚫)`;
const RIGHT = re`^\W*(?:do|use|good|right|correct|prefer(?:red)?|instead|always|replacement|alternative|recommended)\b|^✅`;

/** A table's row as a sentence. Under a heading such as "Don't", a cell is a ban. */
export function rowSentence(header: readonly string[], cells: readonly string[]): string {
  const wrong = header.findIndex((cell) => WRONG.test(cell));
  const right = header.findIndex((cell, at) => at !== wrong && RIGHT.test(cell));
  const advice = cells[right] ? `; use ${cells[right]} instead` : '';
  return cells[wrong] ? `Never: ${cells[wrong]}${advice}` : cells.filter(Boolean).join(' — ');
}
