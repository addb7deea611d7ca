// The first part of a proof, which needs nothing but the draft.
import { deadTriggers } from '../../engine/dead.js';
import type { World } from '../../engine/world.js';
import { proveScar } from '../../prove/examples.js';
import type { Example } from '../../scar/page.js';
import { parseScar } from '../../scar/parse.js';
import { isAtLeast, isNote, type Scar } from '../../scar/types.js';
import { safeLine } from '../../syntax/secrets.js';

export interface ReadDraft {
  /** Missing when the draft cannot be run at all. */
  scar?: Scar;
  examples: Example[];
  /** Each says what to change. A draft with any is refuted. */
  faults: string[];
}

const EXAMPLE_CHARS = 160;

/** Compiles a draft as its file would be read, and runs its examples. A note needs none. */
export function readDraft(markdown: string, id: string, commands?: World['commands']): ReadDraft {
  const { scar, examples, problems } = parseScar(markdown, `/drafts/${id}.md`);
  const atLine = (line: number | undefined, text: string): string => (line ? `Line ${line}: ${text}` : text);
  if (!scar) return { examples, faults: problems.map(({ line, message }) => atLine(line, message)) };
  if (scar.triggers.some(({ kind }) => kind === 'script'))
    return { examples, faults: ['A draft may not be a script, since that runs code. Use another trigger.'] };
  const { failures } = proveScar(scar, examples, undefined, commands);
  const faults = [
    ...deadTriggers(scar),
    ...failures.map(({ line, message, example }) =>
      atLine(line, `${message} The example: \`${safeLine(example, EXAMPLE_CHARS)}\``),
    ),
  ];
  if (!isNote(scar) && !examples.some(({ expect }) => expect === 'bad'))
    faults.push('It has no Bad example. Add a code block under "## Bad" that it must fire on.');
  if (isNote(scar) && isAtLeast(scar.level, 'ask'))
    faults.push(`It has no \`match\`, so it can never ${scar.level}. Add a trigger, or remove \`level\` for a note.`);
  return { scar, examples, faults };
}
