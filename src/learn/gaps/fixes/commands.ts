// The command with which a project runs a stage.

import { justRecipe, makeRecipe, packageScript } from '../../../engine/runs/task-files.js';
import type { Stage } from '../../../notice/gaps/stages.js';
import { readProjectFile } from '../../../project/tree.js';
import { readToml, tomlValue } from '../../../syntax/toml.js';
import type { Surroundings } from './fix.js';

/** Names for a task, the most telling first. */
const TASKS: Partial<Record<Stage, string[]>> = {
  format: ['format:check', 'format-check', 'format', 'fmt'],
  lint: ['lint'],
  types: ['typecheck', 'type-check', 'check-types', 'types', 'mypy'],
  test: ['test', 'tests'],
};

const PACKAGE_MANAGERS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };

/** A tool is in use when a file with such a name is at the root, or a Python settings file has its section. */
const TOOLS: { file?: RegExp; section?: string; commands: Partial<Record<Stage, string>> }[] = [
  { file: /^\.?ruff\.toml$/, section: 'ruff', commands: { format: 'ruff format', lint: 'ruff check' } },
  { section: 'black', commands: { format: 'black' } },
  { file: /^\.flake8$/, section: 'flake8', commands: { lint: 'flake8' } },
  { file: /^\.?mypy\.ini$/, section: 'mypy', commands: { types: 'mypy' } },
  { file: /^pyrightconfig\.json$/, section: 'pyright', commands: { types: 'pyright' } },
  { file: /^(?:pytest\.ini|(?:tests\/)?conftest\.py)$/, section: 'pytest', commands: { test: 'pytest' } },
  { file: /^tsconfig\.json$/, commands: { types: 'tsc' } },
  { file: /^(?:eslint\.config\.\w+|\.eslintrc(?:\.\w+)?)$/, commands: { lint: 'eslint' } },
  { file: /^biome\.jsonc?$/, commands: { format: 'biome check', lint: 'biome check' } },
  { file: /^(?:prettier\.config\.\w+|\.prettierrc(?:\.\w+)?)$/, commands: { format: 'prettier' } },
  { file: /^\.rubocop\.yml$/, commands: { lint: 'rubocop' } },
  { file: /^\.rspec$/, commands: { test: 'rspec' } },
  { file: /^pom\.xml$/, commands: { test: 'mvn test' } },
  { file: /^gradlew$/, commands: { test: './gradlew test' } },
  {
    file: /^[^/]+\.(?:slnx?|csproj)$/,
    commands: { format: 'dotnet format', types: 'dotnet build', test: 'dotnet test' },
  },
  { file: /^\.golangci\.\w+$/, commands: { lint: 'golangci-lint run' } },
  { file: /^go\.mod$/, commands: { format: 'gofmt', lint: 'go vet', types: 'go build', test: 'go test' } },
  {
    file: /^Cargo\.toml$/,
    commands: { format: 'cargo fmt', lint: 'cargo clippy', types: 'cargo check', test: 'cargo test' },
  },
];

export function commandFor(stage: Stage, { project, files }: Surroundings): string | undefined {
  if (stage === 'review') return 'scars review';
  const read = (path: string): string => readProjectFile(project, path) ?? '';
  const manager = Object.entries(PACKAGE_MANAGERS).find(([lockfile]) => files.includes(lockfile))?.[1] ?? 'npm';
  for (const task of TASKS[stage] ?? []) {
    const script = packageScript(read('package.json'), task);
    if (script && !script.includes('no test specified'))
      return task === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${task}`;
    if (makeRecipe(read('Makefile'), task)) return `make ${task}`;
    if (justRecipe(read('justfile'), task)) return `just ${task}`;
  }
  const pyproject = readToml(read('pyproject.toml'));
  const ini = ['setup.cfg', 'tox.ini'].map(read).join('\n');
  const hasSection = (name: string): boolean =>
    tomlValue(pyproject, 'tool', name) !== undefined || new RegExp(`^\\[(?:tool:)?${name}\\b`, 'm').test(ini);
  const isUsed = ({ file, section }: (typeof TOOLS)[number]): boolean =>
    files.some((path) => file?.test(path)) || (section !== undefined && hasSection(section));
  return TOOLS.find((tool) => tool.commands[stage] && isUsed(tool))?.commands[stage];
}
