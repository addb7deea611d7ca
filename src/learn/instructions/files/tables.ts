import type { Line } from './statements.js';

const RULE_ROW = /^\|? *:?-+:? *\|[ :|-]*$/;
const WRONG =
  /^\W*(?:don'?t|do not|never|avoid|bad|wrong|incorrect|instead of|not|banned|forbidden|prohibited)(?: (?:use|run|do|this|pattern|command|api))*\W*$|^[❌🚫]/iu;
const RIGHT =
  /^\W*(?:do|use|good|right|correct|prefer(?:red)?|instead|always|replacement|alternative|recommended)\b|^✅/iu;

/** A table's rows as sentences. Undefined when `text` is no table. */
export function tableStatements(text: string, firstLine: number): Line[] | undefined {
  const rows = text.split('\n');
  if (!rows.every((row) => row.includes('|')) || !(text.startsWith('|') || RULE_ROW.test(rows[1] ?? '')))
    return undefined;
  const header = RULE_ROW.test(rows[1] ?? '') ? cellsOf(rows[0] ?? '') : [];
  const wrong = header.findIndex((cell) => WRONG.test(cell));
  const right = header.findIndex((cell, at) => at !== wrong && RIGHT.test(cell));
  return rows.flatMap((row, offset) => {
    if (header.length > 0 && offset < 2) return [];
    const cells = cellsOf(row);
    const advice = cells[right] ? `; use ${cells[right]} instead` : '';
    const sentence = cells[wrong] ? `Never: ${cells[wrong]}${advice}` : cells.filter(Boolean).join(' — ');
    return [{ text: sentence, line: firstLine + offset }];
  });
}

function cellsOf(row: string): string[] {
  const cells = row.replace(/^\||\| *$/g, '').match(/(?:^|\|)(?:`[^`]*`|[^|])*/g) ?? [];
  return cells.map((cell) => cell.replace(/^\|/, '').replaceAll('\\|', '|').trim());
}
