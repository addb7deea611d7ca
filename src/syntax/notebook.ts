interface Cell {
  id?: string;
  cell_type?: string;
  source?: string | string[];
}

interface CellEdit {
  cell?: string;
  source: string;
  mode: 'replace' | 'insert' | 'delete';
  markdown?: boolean;
}

/** A notebook's code cells as one Python text, with the line of the JSON on which each of its lines stands. */
export function notebookCode(json: string): { text: string; fileLines: number[] } | undefined {
  const cells = parseNotebook(json)?.cells;
  if (!cells) return undefined;
  const written = json.split('\n');
  const lines: string[] = [];
  const fileLines: number[] = [];
  let at = 0;
  for (const cell of cells) {
    const source = [cell.source ?? ''].flat().join('').split('\n');
    // `%%bash` and its kind make the whole cell another language.
    const isPython = cell.cell_type === 'code' && !/^%%(?!time|capture)/.test(source[0] ?? '');
    at = seek(written, at, '"source"');
    for (const line of source) {
      if (
        Array.isArray(cell.source) &&
        written.length > cells.length &&
        !written[at]?.includes(']', written[at]?.lastIndexOf('"'))
      )
        at++;
      if (!isPython) continue;
      lines.push(line.replace(/^(\s*)(?=[%!](?!=))/, '$1pass # '));
      fileLines.push(Math.min(at + 1, written.length));
    }
  }
  return { text: lines.join('\n'), fileLines };
}

/** The notebook's JSON after one cell is changed; undefined when it is no notebook or has no such cell. */
export function editNotebook(json: string, { cell: id, source, mode, markdown }: CellEdit): string | undefined {
  const notebook = parseNotebook(json);
  if (!notebook) return undefined;
  const { cells } = notebook;
  const named = id === undefined ? -1 : cells.findIndex((cell) => cell.id === id);
  const index = named === -1 ? Number(/^(?:cell-)?(\d+)$/.exec(id ?? '')?.[1] ?? -1) : named;
  const lines = source.split(/(?<=\n)/);
  if (mode === 'insert') cells.splice(index + 1, 0, { cell_type: markdown ? 'markdown' : 'code', source: lines });
  else if (!cells[index]) return undefined;
  else if (mode === 'delete') cells.splice(index, 1);
  else cells[index] = { ...cells[index], ...(markdown ? { cell_type: 'markdown' } : {}), source: lines };
  return JSON.stringify(notebook, null, 1);
}

function parseNotebook(json: string): { cells: Cell[] } | undefined {
  try {
    const notebook = JSON.parse(json) as { cells: Cell[] };
    return notebook.cells.every((cell) => typeof cell === 'object' && cell !== null) ? notebook : undefined;
  } catch {
    return undefined;
  }
}

function seek(lines: readonly string[], from: number, key: string): number {
  for (let at = from; at < lines.length; at++) if (lines[at]?.trimStart().startsWith(key)) return at;
  return from;
}

/** A notebook is in Python, but its code is not the text of its file. */
export function isNotebook(path: string): boolean {
  return path.endsWith('.ipynb');
}
