import type { ConditionOf } from '../../scar/types.js';
import { languageOf } from '../../syntax/languages/index.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import { checksOf } from '../runs/checks.js';
import { invocationOf } from '../runs/run.js';
import type { ConditionKind, Scope } from '../scope.js';
import { isSourceFile } from '../source-files.js';
import { not, type Truth } from '../truth.js';

const TEST_PATH = /(?:^|\/)(?:(?:tests?|__tests__|specs?|e2e|\w+Tests)\/|test_)|(?:[._](?:test|spec)|Tests?)\.\w+$/;
/** Files that name a way to run tests. npm's own placeholder is none. */
const TEST_TASKS: [file: string, task: RegExp][] = [
  ['package.json', /"test(?::[\w:-]+)?" *: *"(?!echo\b|exit\b|")/],
  ['Makefile', /^test[\w-]*:/m],
  ['justfile', /^test\b/m],
  ['pyproject.toml', /\bpytest\b/],
];

export const hasTests: ConditionKind<ConditionOf<'has_tests'>> = {
  isAboutFile: false,
  needs: [],
  describe: (condition) => `the project has ${condition.hasTests ? '' : 'no '}tests`,
  parses: () => [],
  holds: (condition, _hit, scope) => (condition.hasTests ? findTests(scope) : not(findTests(scope))),
};

/** The cheapest signs first: the last lists every file. */
function findTests({ event, world }: Scope): Truth {
  const runs = (world.steps?.() ?? []).flatMap((step) =>
    step.kind === 'run' && step.exit !== 'unreached' ? invocationOf(step) : [],
  );
  const onLine = 'command' in event ? (tryParseShell(event.command, event.cwd, event.shell)?.invocations ?? []) : [];
  if ([...onLine, ...runs].some((one) => checksOf(one).includes('tests'))) return true;
  if (TEST_TASKS.some(([file, task]) => task.test(world.read?.(file) ?? ''))) return true;
  const files = world.search?.([]);
  if (!files) return undefined;
  const paths = [...files];
  if (paths.some((path) => TEST_PATH.test(path) && isSourceFile(path, world))) return true;
  // Rust keeps its tests beside the code.
  return paths.some((path) => languageOf(path) === 'rust' && world.read?.(path)?.includes('#[cfg(test)]') === true);
}
