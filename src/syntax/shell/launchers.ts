// Programs that start commands in ways of their own, which the table of wrappers cannot describe.
import { enterFolders, hasOption, optionValues } from './options.js';
import { type Invocation, knownWord, plainText, sourceText, unknownWord, type Word } from './script.js';
import { type Launch, leadingOptions, withoutMarker } from './wrappers.js';

/** Past this many jobs, `parallel` is followed once, with its arguments unknown. */
const MOST_JOBS = 24;
const PARALLEL =
  'j|jobs|P|max-procs= n|max-args= N= L= I|replace= a|arg-file= d|delimiter= C|colsep= S|sshlogin= halt= joblog= ' +
  'results= delay= timeout= retries= tagstring= wd|workdir@ env= load= memfree= tmpdir= block= id= dry-run|dryrun';
const TMUX_STARTS = /^(?:new|neww|splitw|respawn[pw]|popup|run|(?:new|split|respawn|display|run)-(?:s|w|pa|po)[a-z]*)$/;
const TMUX_OPTIONS = 'c@ s= n= t= e= F= x= y= l= p= N= T= w=';
const ENTER = /^(?:Enter|KPEnter|C-m|C-j)$/i;
const CONCURRENTLY =
  'n|names= c|prefix-colors= p|prefix= s|success= m|max-processes= l|prefix-length= t|timestamp-format= hide= ' +
  'restart-tries= restart-after= kill-signal= teardown=';

const LAUNCHERS: Record<string, (invocation: Invocation) => Launch[]> = {
  tmux,
  screen,
  parallel,
  sem: parallel,
  wsl,
  fd,
  fdfind: fd,
  at: scheduled,
  batch: scheduled,
  concurrently: (invocation) => eachOperand(invocation, CONCURRENTLY),
  hyperfine: (invocation) =>
    eachOperand(invocation, 'w|warmup= r|runs= m|min-runs= M|max-runs= n|command-name= S|shell='),
};

export function launcherLaunches(invocation: Invocation): Launch[] | undefined {
  return Object.hasOwn(LAUNCHERS, invocation.program) ? LAUNCHERS[invocation.program]?.(invocation) : undefined;
}

function split(words: readonly Word[], isMark: (value: string) => boolean): Word[][] {
  const groups: Word[][] = [[]];
  for (const word of words) {
    if (isMark(word.value)) groups.push([]);
    else groups.at(-1)?.push(word);
  }
  return groups;
}

function tmux({ words, cwd }: Invocation): Launch[] {
  const commands = split(leadingOptions(words, 'f= L= S= T=').rest, (value) => value === ';');
  return commands.flatMap(([name, ...args]) => {
    const own = leadingOptions(args, TMUX_OPTIONS.replace(name?.value.startsWith('send') ? ' l=' : '', ''));
    if (/^send(?:-keys)?$/.test(name?.value ?? ''))
      return typed(
        own.rest
          .map(({ value }) => (ENTER.test(value) ? '\n' : value === 'Space' ? ' ' : value.replace(/^C-[cu]$/, '\n')))
          .join(''),
      );
    if (!TMUX_STARTS.test(name?.value ?? '') || own.rest.length === 0) return [];
    return { words: own.rest, cwd: enterFolders(own.options, cwd), isSource: own.rest.length === 1, background: true };
  });
}

/** Keys that are sent to a terminal run once a line is ended, in a folder that is not known. */
function typed(keys: string): Launch[] {
  const lines = keys.slice(0, keys.lastIndexOf('\n') + 1);
  return lines.trim() === '' ? [] : [{ words: [knownWord(lines)], cwd: undefined, isSource: true, background: true }];
}

function screen({ words, cwd }: Invocation): Launch[] {
  const own = leadingOptions(words, 'S= c= e= h= p= t= T= s=');
  const [first, keys] = own.rest;
  if (hasOption(own, 'X'))
    return first?.value === 'stuff' && keys ? typed(keys.value.replace(/\\[nr]|\^M|\r/g, '\n')) : [];
  const attaches = hasOption(own, 'r', 'R', 'x', 'l', 'w') || (hasOption(own, 'd', 'D') && !hasOption(own, 'm'));
  return first && !attaches ? [{ words: own.rest, cwd, background: true }] : [];
}

function parallel({ words, cwd, input }: Invocation): Launch[] {
  const own = leadingOptions(words, PARALLEL);
  if (hasOption(own, 'dry-run', 'sshlogin', 'help', 'version')) return [];
  const [command = [], ...sources] = split(own.rest, (value) => /^:::/.test(value));
  const isPlain =
    !own.rest.some(({ value }) => /^:::[:+]/.test(value)) && !hasOption(own, 'a', 'n', 'N', 'X', 'm', 'C');
  const lines = plainText(input)?.split('\n').filter(Boolean).map(knownWord);
  const listed = sources.length > 0 ? sources : lines && [lines];
  const count = listed?.reduce((product, source) => product * source.length, 1) ?? Number.POSITIVE_INFINITY;
  const jobs =
    isPlain && listed && count <= MOST_JOBS
      ? listed.reduce<Word[][]>((all, source) => all.flatMap((job) => source.map((word) => [...job, word])), [[]])
      : [[unknownWord('$_')]];
  const marker = optionValues(own, 'I')[0]?.value ?? '{}';
  const template = command
    .map(({ value }) =>
      value
        .replaceAll(marker, '"$@"')
        .replace(/\{(\d)\}/g, '"$$$1"')
        .replace(/(?<!\$)\{\d?[./#%]{1,2}\}/g, '$_'),
    )
    .join(' ');
  const line = /"\$[@\d]"|\$_/.test(template) ? template : `${template} "$@"`;
  const folder = enterFolders(own.options, cwd);
  // Without a command, each argument is one.
  return jobs.map((job) => ({
    words: command.length > 0 ? [knownWord(line)] : job,
    cwd: folder,
    isSource: true,
    parameters: job,
  }));
}

function wsl({ words, cwd }: Invocation): Launch[] {
  const own = leadingOptions(words, 'd|distribution= u|user= cd@ shell-type= e|exec');
  const manages = own.options.some(({ names }) => !/^(?:d|u|cd|shell-type|e|system)$/.test(names[0] ?? ''));
  const isAtHome = own.rest[0]?.value === '~';
  const command = own.rest.slice(isAtHome ? 1 : 0);
  if (manages || command.length === 0) return [];
  return [
    {
      words: command,
      cwd: isAtHome ? undefined : enterFolders(own.options, cwd),
      isSource: command.length === 1 && !hasOption(own, 'e'),
    },
  ];
}

function fd({ words, args, cwd }: Invocation): Launch[] {
  const at = args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const [command = []] = split(words.slice(at + 1), (value) => value === ';');
  if (at === -1 || command.length === 0) return [];
  const filled = command.map((word) => withoutMarker(word, /\{[./]{0,2}\}/.exec(word.value)?.[0] ?? '{}'));
  return [
    { words: filled.some((word, index) => word !== command[index]) ? filled : [...filled, unknownWord('$_')], cwd },
  ];
}

function scheduled({ input, cwd }: Invocation): Launch[] {
  const source = sourceText(input);
  return source === undefined ? [] : [{ words: [knownWord(source)], cwd, isSource: true, background: true }];
}

/** Each operand is a command line. */
function eachOperand({ words, cwd }: Invocation, options: string): Launch[] {
  const launches: Launch[] = [];
  for (
    let { rest } = leadingOptions(words, options);
    rest[0] && launches.length < MOST_JOBS;
    { rest } = leadingOptions(rest.slice(1), options)
  ) {
    const line = rest[0].value.replace(/^(npm|pnpm|yarn|bun):/, '$1 run ');
    launches.push({ words: [knownWord(line)], cwd, isSource: true });
  }
  return launches;
}
