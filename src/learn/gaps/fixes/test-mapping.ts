// Ties the files that a test gap names to their tests.

import { isSourceFile } from '../../../engine/source-files.js';
import { isInAgentFolder } from '../../../hosts/hooks.js';
import { formatScar, type ScarSource, toId } from '../../../scar/write.js';
import { compileGlobs, literalGlob } from '../../../syntax/compile-globs.js';
import { matchesGlobs } from '../../../syntax/globs.js';
import { TEST_FILES } from '../../../syntax/languages/test-files.js';
import { commandFor } from './commands.js';
import { blamedStage, type FixFinder, namedFiles } from './fix.js';
import { scarFix } from './scar-fix.js';
import { commitExamples } from './stage.js';

export const mapTests: FixFinder = (group, surroundings) => {
  if (blamedStage(group) !== 'test') return undefined;
  const tests = compileGlobs(TEST_FILES);
  const sources = namedFiles(group, surroundings.files).filter(
    (path) => isSourceFile(path, { isInAgentFolder }) && !matchesGlobs(tests, path),
  );
  if (sources.length === 0) return undefined;
  // What CI caught had a test that was not run; what got further had none.
  const command = group.gaps.every((gap) => gap.caught_by === 'ci') && commandFor('test', surroundings);
  const source = command ? runsTests(sources, command) : changesTests(sources);
  const fix = { text: `${source.title}, with a scar that tells the agent.`, markdown: formatScar(source) };
  return scarFix(
    { kind: 'test-mapping', id: toId(`${command ? 'run' : 'add'} tests for ${sources[0]}`), ...fix },
    group,
    surroundings,
  );
};

function runsTests(sources: readonly string[], command: string): ScarSource {
  const paths = sources.map(literalGlob);
  return {
    title: `Run \`${command}\` after a change to ${sources.join(', ')}`,
    message: `Changes there have broken tests that only CI ran. Run all of \`${command}\` before you push.`,
    frontMatter: {
      level: 'warn',
      category: 'tests',
      match: { command: 'git commit' },
      if: { changed: paths },
      unless: { ran: { command, since: paths } },
    },
    examples: commitExamples(sources[0] ?? '', command),
  };
}

function changesTests(sources: readonly string[]): ScarSource {
  const edit = `edit: ${sources[0]}`;
  return {
    title: `Change a test along with ${sources.join(', ')}`,
    message: 'Bugs in {path} have got past its tests. Add a test that fails without your change.',
    frontMatter: {
      level: 'warn',
      category: 'tests',
      paths: sources.map(literalGlob),
      match: { file: 'edit' },
      unless: { changed: [...TEST_FILES] },
    },
    examples: [
      { expect: 'bad', tag: 'session', text: edit },
      { expect: 'good', tag: 'session', text: `${edit}\nedit: tests/example` },
    ],
  };
}
