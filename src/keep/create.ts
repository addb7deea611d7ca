import { ScarsError } from '../errors.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { createScarFile } from '../project/scar-files.js';
import { displayPath } from '../project/scars.js';
import { type Proof, proveScar } from '../prove/examples.js';
import type { Example } from '../scar/page.js';
import { parseScar } from '../scar/parse.js';
import type { Level } from '../scar/types.js';
import { formatScar, toId } from '../scar/write.js';
import { dayOf } from '../syntax/dates.js';
import { join } from '../syntax/paths.js';

export interface NewScarOptions extends ProjectOptions {
  /** Default: made from the title. */
  id?: string;
  title?: string;
  /** What the agent is told. Without a trigger, this makes a note. */
  message?: string;
  level?: Level;
  paths?: string[];
  language?: string;
  command?: string;
  text?: string;
  code?: string;
  /** Examples that must fire, and near misses that must not. */
  bad?: string[];
  good?: string[];
  /** Saves it as a personal scar. */
  personal?: boolean;
}

export interface CreatedScar {
  id: string;
  file: string;
  status: Proof['status'];
}

const TEMPLATE = `---
level: warn # off, shadow, warn, ask or block
# paths: ['src/**']
match:
  text: 'THE_MISTAKE' # a regex; or code, command, file, message and more: see docs/scars.md
---
# TITLE

Say what to do instead, and why. The agent is told this paragraph.

## Bad
\`\`\`text path=src/example.txt
THE_MISTAKE
\`\`\`

## Good
\`\`\`text path=src/example.txt
a near miss that must not fire
\`\`\`
`;

/** Writes a scar from its parts, or with none a template to fill in. One whose examples fail is not written. */
export async function newScar(options: NewScarOptions): Promise<CreatedScar> {
  const project = openProject(options);
  const id = options.id ?? (options.title ? toId(options.title) : 'new-scar');
  const markdown = markdownOf(
    options,
    options.title ?? id.replaceAll('-', ' ').replace(/^./, (letter) => letter.toUpperCase()),
  );
  const { scar, examples, problems } = parseScar(markdown, join(project.scarsDir, `${id}.md`));
  if (!scar) throw new ScarsError(`The scar "${id}" was not written.`, problems[0]?.message);
  const { status, failures } = proveScar(scar, examples);
  if (failures[0])
    throw new ScarsError(`The scar "${id}" was not written.`, `${failures[0].message}\n${failures[0].example}`);
  return { id, file: displayPath(project, createScarFile(project, id, markdown, options)), status };
}

function markdownOf(
  { message, level, paths, language, command, text, code, bad, good = [] }: NewScarOptions,
  title: string,
): string {
  const triggers = Object.entries({ command, text, code }).flatMap(([key, value]) =>
    value === undefined ? [] : [{ [key]: value }],
  );
  if (triggers.length === 0 && message === undefined)
    return TEMPLATE.replace('TITLE', () => title.replace(/\s+/g, ' ')).replace('warn', level ?? 'warn');
  const tag = command === undefined ? (language ?? 'text') : 'sh';
  const examples = (expect: Example['expect'], texts: readonly string[]): Example[] =>
    texts.map((example) => ({ expect, tag, text: example }));
  return formatScar({
    frontMatter: {
      level,
      paths,
      language,
      match: triggers.length > 1 ? triggers : triggers[0],
      evidence: [{ date: dayOf(Date.now()), source: 'manual' }],
    },
    title,
    message: message ?? title,
    examples: [...examples('bad', bad ?? (command === undefined ? [] : [command])), ...examples('good', good)],
  });
}
