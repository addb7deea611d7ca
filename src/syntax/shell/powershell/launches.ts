// What a cmdlet does, as the POSIX command that does the same. So one scar on `rm -rf` serves both shells.
import {
  type Invocation,
  knownWord,
  plainText,
  sourceText,
  type Text,
  UNKNOWN,
  unknownWord,
  type Word,
} from '../script.js';
import type { Launch } from '../wrappers.js';
import { type Bound, bind } from './cmdlets.js';
import { pwshLaunches } from './program.js';

type Start = Omit<Launch, 'cwd' | 'words'> & { words: (string | Word | undefined)[]; folder?: Word };

/** A drive that holds no files, such as `Env:` or `HKLM:`. */
const OTHER_DRIVE = /^[a-z]{2,}:/i;

const read = (bound: Bound, call: Invocation): Start => ({ words: ['cat', ...sources(bound, call)] });
const enter =
  (program: string) =>
  (bound: Bound): Start => ({ words: [program, ...pathsIn(bound)], staysInShell: true });

const STARTS: Record<string, (bound: Bound, call: Invocation) => Start | undefined> = {
  'Get-Content': read,
  'Import-Csv': read,
  'Select-String': (bound, call) => {
    const paths = bound.Path || bound.LiteralPath ? pathsIn(bound) : listedFiles(call);
    return { words: ['grep', flag(bound.Quiet, '-q'), '-e', bound.Pattern?.[0] ?? '', ...(paths ?? [])] };
  },
  'Set-Content': (bound, call) => write(bound, textOf(bound.Value, bound, call)),
  'Add-Content': (bound, call) => write({ ...bound, Append: [] }, textOf(bound.Value, bound, call)),
  'Clear-Content': (bound) => write(bound, []),
  'Out-File': (bound, call) => write(bound, textOf(bound.InputObject, bound, call)),
  'Tee-Object': (bound, call) => write(bound, textOf(bound.InputObject, bound, call)),
  'New-Item': newItem,
  'Remove-Item': (bound, call) => {
    const variable = environmentVariable(bound.Path);
    if (variable) return { words: ['unset', variable], staysInShell: true };
    return { words: ['rm', flag(bound.Recurse, '-r'), flag(bound.Force, '-f'), ...sources(bound, call)] };
  },
  'Copy-Item': (bound, call) => transfer(['cp', flag(bound.Recurse, '-r')], bound, call),
  'Move-Item': (bound, call) => transfer(['mv'], bound, call),
  'Rename-Item': (bound) => {
    const [[from], [name]] = [pathsIn(bound), bound.NewName ?? []];
    if (!from?.known || !name?.known) return undefined;
    return { words: ['mv', from, from.value.replace(/[^/]*$/, () => name.value.replace(/^.*[\\/]/, ''))] };
  },
  'Set-Location': enter('cd'),
  'Push-Location': (bound) =>
    enter('pushd')({ Path: [knownWord('.')], ...bound, ...(bound.LiteralPath && { Path: [] }) }),
  'Pop-Location': enter('popd'),
  'Get-Location': () => ({ words: ['pwd'] }),
  'Resolve-Path': (bound) => ({ words: ['echo', ...pathsIn(bound)] }),
  'Get-Command': ({ Name }) => Name && { words: ['which', ...Name] },
  'Set-Item': ({ Path, Value }) => {
    const value = Value?.[0];
    const variable = environmentVariable(Path);
    if (!variable || !value) return undefined;
    const word = { ...value, value: `${variable}=${value.value}`, text: [`${variable}=`, ...value.text] };
    return { words: ['export', word], staysInShell: true };
  },
  'Join-Path': ({ Path = [], ChildPath = [], AdditionalChildPath = [] }) => ({
    words: ['echo', pathBelow([...Path, ...ChildPath, ...AdditionalChildPath])],
  }),
  'Write-Output': ({ InputObject: values }) =>
    values && { words: values.length === 1 ? ['echo', ...values] : ['printf', '%s\\n', ...values] },
  'Invoke-Expression': ({ Command }, { input }) => {
    const source = sourceText(Command?.[0]?.text ?? input);
    return source === undefined
      ? undefined
      : { words: [source], isSource: true, isPowerShell: true, staysInShell: true };
  },
  'Start-Process': ({ FilePath, ArgumentList = [], WorkingDirectory, Wait }) => ({
    words: [FilePath?.[0] ?? '', ...ArgumentList.flatMap(splitArguments)],
    folder: WorkingDirectory?.[0],
    background: !Wait,
  }),
  'Stop-Process': ({ Name, Id, Force }) => ({
    words: [Name ? 'pkill' : 'kill', flag(Force, '-9'), ...(Name ?? Id ?? [])],
  }),
  'Start-Sleep': ({ Seconds }) => Seconds && { words: ['sleep', ...Seconds] },
};

/** What a cmdlet, or PowerShell's own program, starts. `folderOf` finds a folder from the invocation's. */
export function powershellLaunches(call: Invocation, folderOf: (word: Word) => string | undefined): Launch[] {
  if (!call.program.includes('-')) return pwshLaunches(call, folderOf);
  const bound = STARTS[call.program] && bind(call.program, call.words);
  const start = bound && !bound.WhatIf ? STARTS[call.program]?.(bound, call) : undefined;
  if (!start) return [];
  const { folder, words, ...rest } = start;
  const given = words.flatMap((word) => (typeof word === 'string' ? knownWord(word) : (word ?? [])));
  return [{ ...rest, words: given, cwd: folder ? folderOf(asPath(folder)) : call.cwd }];
}

function environmentVariable(path: Word[] | undefined): string | undefined {
  return /^env:[\\/]?(\w+)$/i.exec(path?.[0]?.value ?? '')?.[1];
}

function flag(isOn: unknown, option: string): string | undefined {
  return isOn ? option : undefined;
}

/** Cmdlets take either slash, and expand wildcards themselves, in quotes too. */
function asPath(word: Word, hasWildcards = false): Word {
  if (OTHER_DRIVE.test(word.value)) return unknownWord(word.value);
  const slashed = (text: string): string => text.replaceAll('\\', '/');
  const text = word.text.map((piece) => (typeof piece === 'string' ? slashed(piece) : piece));
  return { ...word, value: slashed(word.value), text, glob: hasWildcards && /[*?[]/.test(word.value) };
}

function pathBelow(parts: readonly Word[]): Word {
  const value = parts
    .map((part) => asPath(part).value)
    .join('/')
    .replace(/\/{2,}/g, '/');
  return parts.every(({ known }) => known) ? knownWord(value) : unknownWord(value);
}

function pathsIn({ Path, FilePath, LiteralPath, Filter, Include, Exclude }: Bound): Word[] {
  // Which files are left is not worked out.
  if (Filter ?? Include ?? Exclude) return [unknownWord('$_')];
  return [
    ...(Path ?? FilePath ?? []).map((word) => asPath(word, true)),
    ...(LiteralPath ?? []).map((word) => asPath(word)),
  ];
}

/** The files that it is given, or else those that come down the pipeline. */
function sources(bound: Bound, call: Invocation): Word[] {
  if (bound.Path || bound.LiteralPath) return pathsIn(bound);
  const lines = plainText(call.input)?.split('\n').filter(Boolean);
  return lines?.map((line) => asPath(knownWord(line), true)) ?? listedFiles(call) ?? [unknownWord('$_')];
}

/** Files that `Get-Item` or `Get-ChildItem` surely hands on, straight before this in the pipeline. */
function listedFiles({ input }: Invocation): Word[] | undefined {
  const [piece] = input?.length === 1 ? input : [];
  return typeof piece === 'object' && piece.kind === 'output'
    ? filesListedBy(piece.of.program, piece.of.words)
    : undefined;
}

export function filesListedBy(cmdlet: string, words: readonly Word[]): Word[] | undefined {
  const bound = /^Get-(?:Child)?Item$/.test(cmdlet) ? bind(cmdlet, words) : undefined;
  if (!bound || bound.Directory || bound.Hidden || bound.Attributes || bound.Name) return undefined;
  if (cmdlet === 'Get-Item') return pathsIn(bound);
  const { Filter, ...rest } = bound;
  const paths = pathsIn(rest);
  return (paths.length > 0 ? paths : [knownWord('.')]).map((path) =>
    // A name with a dot or a wildcard is taken for files, and any other for their folder.
    !Filter && /\.[^./]+$|\*$/.test(path.value) ? path : asPath(pathBelow([path, Filter?.[0] ?? knownWord('*')]), true),
  );
}

function textOf(values: Word[] | undefined, { NoNewline }: Bound, { input = UNKNOWN }: Invocation): Text {
  if (values) return values.flatMap(({ text }) => [...text, NoNewline ? '' : '\n']);
  return NoNewline && input.at(-1) === '\n' ? input.slice(0, -1) : input;
}

function write(bound: Bound, input: Text): Start {
  return { words: ['tee', flag(bound.Append, '-a'), ...pathsIn(bound)], input };
}

function transfer(program: Start['words'], bound: Bound, call: Invocation): Start | undefined {
  if (bound.ToSession || bound.FromSession) return undefined;
  const targets = (bound.Destination ?? [knownWord('.')]).map((word) => asPath(word));
  return { words: [...program, ...sources(bound, call), ...targets] };
}

function newItem({ Path = [knownWord('.')], Name, ItemType, Value, Force }: Bound): Start | undefined {
  const paths = Path.map((path) => (Name ? pathBelow([path, ...Name]) : asPath(path)));
  const type = ItemType?.[0]?.value.toLowerCase() ?? 'file';
  if ('directory'.startsWith(type)) return { words: ['mkdir', '-p', ...paths] };
  if (!'file'.startsWith(type)) return undefined;
  return Value || Force ? { words: ['tee', ...paths], input: Value?.[0]?.text ?? [] } : { words: ['touch', ...paths] };
}

/** The items are joined by spaces, and the program splits them again. */
function splitArguments(word: Word): Word[] {
  const fields = word.value.match(/(?:"[^"]*"|\S)+/g)?.map((field) => field.replaceAll('"', '')) ?? [];
  return fields.map((field) => (word.known || !field.includes('$') ? knownWord(field) : unknownWord(field)));
}
