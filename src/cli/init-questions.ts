import { confirm, isCancel, multiselect } from '@clack/prompts';
import { HOSTS } from '../hosts/hosts.js';
import { openProject } from '../project/project.js';
import { listStarters } from '../project/starters.js';
import type { InitOptions } from '../setup/init.js';
import { detectHosts } from '../setup/wire.js';

async function askStarters(): Promise<string[] | symbol> {
  const offered = (await listStarters()).starters.filter(({ added }) => !added);
  if (offered.length === 0) return [];
  return multiselect({
    message: 'Switch on any starter scars? Space picks one. `scars add` has them later too.',
    options: offered.map(({ id, title, level }) => ({ value: id, label: `${id}: ${title}`, hint: level })),
    required: false,
  });
}

/** Asks for what the flags left open. Undefined when the person leaves. */
export async function askInitOptions(given: InitOptions): Promise<InitOptions | undefined> {
  const project = openProject();
  const agents =
    given.agents ??
    (await multiselect({
      message: 'Which agents should scars guard?',
      options: HOSTS.map(({ name, title }) => ({ value: name, label: title })),
      initialValues: detectHosts(project, given.user === true).map((host) => host.name),
      required: false,
    }));
  if (isCancel(agents)) return undefined;
  if (given.user) return { ...given, agents };

  const starters = await askStarters();
  if (typeof starters === 'symbol') return undefined;
  const git = given.git ?? (project.git && (await confirm({ message: 'Check each commit too, with git hooks?' })));
  if (isCancel(git)) return undefined;
  const message =
    'Add a line to the instruction file, so that the agent logs a late catch with `scars gap` before it fixes it?';
  const gapInstruction = agents.length > 0 && (await confirm({ message, initialValue: false }));
  return isCancel(gapInstruction) ? undefined : { ...given, agents, starters, git, gapInstruction };
}
