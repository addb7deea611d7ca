// The host has one lint command for each language, and one without a language replaces them all. So scars takes only
// the languages that the project has and the user has given no command.
import type { Host } from '../hosts/host.js';
import type { LintWiring } from '../hosts/install.js';
import { fieldsOf } from '../hosts/payload.js';
import { tryReadText } from '../project/files.js';
import { splitFields, tryGit } from '../project/git/run.js';
import { userHome } from '../project/home.js';
import type { Project } from '../project/project.js';
import { extname, join } from '../syntax/paths.js';
import { BLOCK_MARK, findBlock } from './blocks.js';
import { asOneCommand, gateSteps, launcherKindIn } from './hook-command.js';
import { plainLaunch } from './launch-text.js';
import { fallbackLauncher, sharedLauncher } from './launcher.js';
import type { Setup } from './setup.js';
import { parseYaml, withYamlEntries, yamlWithoutBlocks } from './yaml-blocks.js';

const BY_HAND = 'to add scars, make your command a script that also runs `scars lint FILE`.';

const purpose = (host: Host): string => `${host.title}'s lint command`;

function languagesOf(project: Project, { languages }: LintWiring): string[] {
  const files = splitFields(tryGit(project, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']) ?? '');
  return [...new Set(files.flatMap((file) => languages[extname(file)] ?? []))].sort();
}

function lintCommands(file: string, text: string | null | undefined, { key }: LintWiring): string[] {
  const value = fieldsOf(parseYaml(file, text ?? '').toJS())[key];
  return [value ?? []].flat().map(String);
}

export function wireLint({ project, user, changeSet }: Setup, host: Host, wiring: LintWiring): void {
  if (user || !project.git) {
    changeSet.notes.push(
      `${host.title} was not set up: that is done for one git repository at a time, without --user.`,
    );
    return;
  }
  const file = join(project.root, wiring.shared);
  const name = changeSet.name(file);
  const present = findBlock(changeSet.read(file));
  const text = yamlWithoutBlocks(changeSet, file);
  const own = lintCommands(name, text, wiring);
  // The project's list would take the place of the whole list in the user's home folder.
  const homeFile = join(userHome(project.env), wiring.shared);
  const hidesHome = own.length === 0 && lintCommands(homeFile, tryReadText(homeFile), wiring).length > 0;
  const taken = own.map((command) => /^([a-z]+):/.exec(command)?.[1]);
  const languages = languagesOf(project, wiring);
  const free = hidesHome || taken.includes(undefined) ? [] : languages.filter((language) => !taken.includes(language));

  const launcher = sharedLauncher(project, present ? launcherKindIn(present) : undefined) ?? fallbackLauncher(project);
  const command =
    process.platform === 'win32'
      ? `${plainLaunch(launcher)} lint`
      : asOneCommand(gateSteps(launcher, 'lint -- "$file"'));
  const entries = free.map((language) => `${language}: ${command}`);
  const merged = entries.length > 0 ? withYamlEntries(name, text, [wiring.key], entries) : text;
  changeSet.write(file, merged === undefined ? text : merged, purpose(host));

  const left = languages.filter((language) => !free.includes(language));
  if (merged === undefined)
    changeSet.notes.push(
      `${host.title} was not set up: write ${wiring.key} in ${name} as a list with one "- " line for each command, and run init again.`,
    );
  if (left.length > 0) changeSet.notes.push(`${host.title} keeps your own linter for ${left.join(', ')}: ${BY_HAND}`);
  if (languages.length === 0)
    changeSet.notes.push(`${host.title} was not set up: run init again once the project has source files.`);
}

export function unwireLint({ project, user, changeSet }: Setup, host: Host, wiring: LintWiring): void {
  const file = join(project.root, wiring.shared);
  if (!user && changeSet.readIfItHolds(file, BLOCK_MARK))
    changeSet.write(file, yamlWithoutBlocks(changeSet, file), purpose(host));
}
