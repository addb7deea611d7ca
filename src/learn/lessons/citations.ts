// Whether the written instruction that a scar was drafted from still reads as it did.
import { tryReadInside } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles } from '../../project/tree.js';
import { remembered } from '../../project/worlds/search.js';
import type { Evidence, Scar } from '../../scar/types.js';
import { join } from '../../syntax/paths.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { stripEscapes } from '../../syntax/text.js';
import { readInstructionFiles } from '../instructions/files/discover.js';
import { statementsIn } from '../instructions/files/statements.js';
import { lessonIdOf, lettersOf, markOf } from './lesson.js';
import { type Section, sectionsOf } from './sections.js';
import { citedFile } from './stale-notice.js';

export interface StaleCitation {
  scar: string;
  file: string;
  /** The lesson that is open again. Null when the instruction is gone. */
  lesson: string | null;
}

interface CitedFile {
  sections: Section[];
  /** Of this and every other instruction file, since a rule may move. */
  letters: string;
}

/** A scar that cites several instructions is stale only when none of them stands. */
export function staleCitations(project: Project, scars: readonly Scar[]): StaleCitation[] {
  const files = remembered(() => citedFiles(project));
  const read = remembered((file: string) => files()(file));
  return scars.flatMap(({ id, level, evidence }) => {
    const states = evidence.flatMap((entry) => {
      const file = citedFile(entry);
      return file === undefined ? [] : { file, ...stateOf(entry, read(file)) };
    });
    const stale = states.find(({ lesson }) => lesson) ?? states[0];
    if (level === 'off' || !stale || states.some(({ stands }) => stands)) return [];
    return { scar: id, file: stale.file, lesson: stale.lesson ?? null };
  });
}

export function describeStale({ scar, file, lesson }: StaleCitation): string {
  return lesson
    ? `The instruction in ${file} that the scar ${scar} enforces has changed, so the lesson ${lesson} is open again.`
    : `The instruction that the scar ${scar} enforces is no longer in ${file}. \`scars promote\` offers to retire it.`;
}

function stateOf(
  { lesson: mark, quote = '' }: Evidence,
  file: CitedFile | undefined,
): { stands: boolean; lesson?: string } {
  if (!file) return { stands: true };
  const section = file.sections.find(({ id }) => mark !== undefined && id === lessonIdOf(mark));
  if (section) return { stands: markOf(section) === mark, lesson: section.id };
  // A quote may join a list's lead-in to its item, or be cut short.
  return { stands: quote.split(/…|: |\[masked\]/).every((part) => file.letters.includes(lettersOf(part))) };
}

/** Gives undefined for a file that cannot be read. One that is gone is empty. */
function citedFiles(project: Project): (path: string) => CitedFile | undefined {
  const { files, problems } = readInstructionFiles(project, listProjectFiles(project), { withNamed: true });
  const lettersIn = (text: string): string => lettersOf(maskSecrets(stripEscapes(text)));
  // A quote is a statement as it was read, and a table's row or a fence's line is not in the file word for word.
  const texts = files.flatMap(({ markdown }) => [markdown, ...statementsIn(markdown).map(({ text }) => text)]);
  const stated = lettersIn(texts.join('\n'));
  return (path) => {
    const markdown =
      files.find((file) => file.path === path)?.markdown ?? tryReadInside(project, join(project.root, path));
    if (markdown === undefined || problems.length > 0) return undefined;
    return { sections: sectionsOf(path, markdown ?? ''), letters: stated + lettersIn(markdown ?? '') };
  };
}
