import { deadTriggers } from '../engine/dead.js';
import { conditionsOf, judgesEvent, readsContent, triggerKind } from '../engine/kinds.js';
import { whenTold } from '../engine/told.js';
import { ScarsError } from '../errors.js';
import { openProject } from '../project/project.js';
import { createScarFile } from '../project/scar-files.js';
import { displayPath, loadScars } from '../project/scars.js';
import { scriptRunner } from '../project/scripts/runner.js';
import { type ExampleResults, proveScar } from '../prove/examples.js';
import type { Example } from '../scar/page.js';
import { parseScar } from '../scar/parse.js';
import { isAtLeast, isNote, type Scar } from '../scar/types.js';
import { formatScar, toId } from '../scar/write.js';
import { join } from '../syntax/paths.js';
import { examplesOf, writesCommitMessage } from './new-examples.js';
import { frontMatterOf, type NewScarOptions } from './new-options.js';

export type { NewScarOptions };

export interface CreatedScar {
  id: string;
  file: string;
  status: ExampleResults['status'];
  /** What each of its triggers fires on, in words. */
  fires_on: string[];
  /** For a note or a reminder: when the agent hears of it. */
  told?: string;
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

/**
 * Writes a scar from its parts, or with none a template to fill in. One whose examples fail, or that could never fire,
 * is not written.
 */
export async function newScar(options: NewScarOptions): Promise<CreatedScar> {
  const project = openProject(options);
  const id = options.id ?? (options.title ? toId(options.title) : 'new-scar');
  const title = options.title ?? id.replaceAll('-', ' ').replace(/^./, (letter) => letter.toUpperCase());
  const refusal = (why: string | undefined): ScarsError => new ScarsError(`The scar "${id}" was not written.`, why);
  const read = (markdown: string): { scar: Scar; examples: Example[] } => {
    const { scar, examples, problems } = parseScar(markdown, join(project.scarsDir, `${id}.md`));
    if (!scar || problems[0]) throw refusal(problems[0]?.message);
    return { scar, examples };
  };

  const source = { frontMatter: frontMatterOf(options), title, message: options.message ?? title };
  const bare = read(formatScar(source)).scar;
  const isMeantToStop = options.paths !== undefined && isAtLeast(bare.level, 'ask');
  const isTemplate = isNote(bare) && options.message === undefined && !isMeantToStop;
  const fault = isTemplate ? undefined : faultOf(bare, options);
  if (fault) throw refusal(fault);
  const markdown = isTemplate
    ? TEMPLATE.replace('warn', options.level ?? 'warn').replace('TITLE', () => title.replace(/\s+/g, ' '))
    : formatScar({ ...source, examples: examplesOf(bare, options) });

  const { scar, examples } = read(markdown);
  const { status, failures } = proveScar(
    scar,
    examples,
    scriptRunner(project),
    (await loadScars(project)).config.commands,
  );
  if (failures[0]) throw refusal(`${failures[0].message}\n${failures[0].example}`);
  return {
    id,
    file: displayPath(project, createScarFile(project, id, markdown, options)),
    status,
    fires_on: scar.triggers.map((trigger) => triggerKind(trigger.kind).describe(trigger)),
    told: whenTold(scar),
  };
}

/** Why the scar would not do what its options ask for. */
function faultOf(scar: Scar, { bad = [] }: NewScarOptions): string | undefined {
  const addTrigger = 'To protect its files, add `--file edit`. `scars new --help` lists the other triggers.';
  if (isNote(scar) && isAtLeast(scar.level, 'ask'))
    return `Without a trigger it is a note, which stops nothing. ${addTrigger}`;
  const isEverywhere = !scar.paths && scar.languages.length === 0;
  if (
    isEverywhere &&
    scar.triggers.some((one) => one.kind === 'file' && one.minLines === undefined) &&
    !scar.once &&
    conditionsOf(scar).length === 0
  )
    return 'It would fire on every file. Name the files with --paths.';
  if (isEverywhere && readsContent(scar) && !judgesEvent(scar, 'command') && bad.some(writesCommitMessage))
    return "It judges the text of files, and its example is a commit. Use --message-matches, or --paths if you mean a script's text.";
  return deadTriggers(scar)[0];
}
