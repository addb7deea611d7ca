// Commands for a container or for another machine. Only a scar with `through` follows them.
import { assignmentOf } from './builtins.js';
import type { CommandOption } from './option-list.js';
import { hasOption, optionValues } from './options.js';
import { COMPOSE, lookUp, OPTIONS } from './programs.js';
import { type Invocation, knownWord, sourceText, type Word } from './script.js';
import { type Launch, leadingOptions } from './wrappers.js';

const DOCKER = /^(?:docker|podman|nerdctl)(-compose)?$/;
/** The options of `run` and `exec` that take a value. */
const DOCKER_RUN =
  'e|env= i|interactive entrypoint= env-file= u|user= w|workdir= v|volume= mount= p|publish= name= network|net= ' +
  'l|label= h|hostname= m|memory= platform= pull= restart= add-host= cap-add= cap-drop= cpus= device= dns= expose= ' +
  'gpus= group-add= health-cmd= health-interval= health-retries= health-timeout= index= ipc= link= log-driver= ' +
  'log-opt= network-alias= pid= runtime= security-opt= shm-size= stop-signal= sysctl= tmpfs= ulimit= userns= ' +
  'volumes-from= detach-keys= a|attach= c|cpu-shares= cidfile= pod=';
const SSH = 'B= b= c= D= E= e= F= I= i= J= L= l= m= O= o= P= p= Q= R= S= W= w= n|f|quiet-input N|G|V|s|inert';
/** Programs that hand one option's value to a shell on another machine: their leading words, and that option. */
const REMOTE_OPTION: Record<string, [string, RegExp]> = {
  vagrant: ['ssh', /^(?:-c|--command)(?:=|$)/],
  gcloud: ['compute ssh', /^--command(?:=|$)/],
  fly: ['ssh console', /^(?:-C|--command)(?:=|$)/],
  flyctl: ['ssh console', /^(?:-C|--command)(?:=|$)/],
};

const AWAY = { cwd: undefined, isAway: true };

export function containerLaunches(invocation: Invocation): Launch[] {
  const { program, words, args } = invocation;
  const docker = DOCKER.exec(program);
  if (docker) return dockerLaunches(docker[1] ? [knownWord('compose'), ...words] : words);
  if (program === 'devcontainer' && args[0] === 'exec')
    return commandAway(
      leadingOptions(words.slice(1), 'workspace-folder= config= container-id= id-label= remote-env=').rest,
    );
  if (program !== 'kubectl' && program !== 'oc') return [];
  const written = `${OPTIONS.kubectl} i|stdin env= image= as=`;
  const [verb, ...rest] = leadingOptions(words, written).rest;
  if (!/^(?:exec|run|debug|rsh)$/.test(verb?.value ?? '')) return [];
  const own = aroundOperand(rest, written);
  const dashes = args.indexOf('--');
  const command = dashes === -1 ? own.rest : words.slice(dashes + 1);
  return hasOption(own, 'dry-run', 'help') ? [] : commandAway(command, own.options, !hasOption(own, 'i'));
}

function dockerLaunches(words: readonly Word[]): Launch[] {
  let { rest } = leadingOptions(words, lookUp(OPTIONS, 'docker') ?? '');
  const isCompose = rest[0]?.value === 'compose';
  if (isCompose || rest[0]?.value === 'container') rest = leadingOptions(rest.slice(1), COMPOSE).rest;
  if (!/^(?:exec|run)$/.test(rest[0]?.value ?? '') || words.some(({ value }) => value === '--dry-run')) return [];
  const own = leadingOptions(rest.slice(1), DOCKER_RUN);
  const entry = optionValues(own, 'entrypoint').filter(({ value }) => value !== '');
  const command = own.rest.slice(own.rest[1]?.value === '--' ? 2 : 1);
  return hasOption(own, 'help')
    ? []
    : commandAway([...entry, ...command], own.options, !isCompose && !hasOption(own, 'i'));
}

function commandAway(words: Word[], options: CommandOption[] = [], hasNoInput = false): Launch[] {
  const env = Object.fromEntries(
    optionValues({ options }, 'env')
      .map(assignmentOf)
      .filter((pair) => pair !== undefined),
  );
  return words.length > 0 ? [{ ...AWAY, words, env, hasNoInput }] : [];
}

/** The options on both sides of one operand, such as a host, and the words that follow them. */
function aroundOperand(words: readonly Word[], written: string): ReturnType<typeof leadingOptions> {
  const before = leadingOptions(words, written);
  return leadingOptions(before.rest.slice(1), written, before.options);
}

export function remoteLaunches({ program, words, args, input }: Invocation): Launch[] {
  if (program === 'ssh' || program === 'autossh') {
    const own = aroundOperand(words, program === 'ssh' ? SSH : `M= ${SSH}`);
    const hasNoInput = hasOption(own, 'n');
    if (hasOption(own, 'inert', 'O', 'Q', 'W')) return [];
    if (own.rest.length > 0) return [{ ...AWAY, words: own.rest, isSource: true, hasNoInput }];
    const source = hasNoInput ? undefined : sourceText(input);
    return source === undefined ? [] : [{ ...AWAY, words: [knownWord(source)], isSource: true, hasNoInput: true }];
  }
  if (program === 'heroku' && /^run(?::detached)?$/.test(args[0] ?? '')) {
    const { rest } = leadingOptions(words.slice(1), 'a|app= r|remote= s|size= e|env= type=');
    return rest.length > 0 ? [{ ...AWAY, words: rest, isSource: true }] : [];
  }
  const [leading, option] = Object.hasOwn(REMOTE_OPTION, program) ? (REMOTE_OPTION[program] ?? []) : [];
  const at = option && args.join(' ').includes(leading ?? '') ? args.findIndex((arg) => option.test(arg)) : -1;
  const line = at === -1 ? undefined : args[at]?.replace(option ?? '', '') || args[at + 1];
  return line ? [{ ...AWAY, words: [knownWord(line)], isSource: true }] : [];
}
