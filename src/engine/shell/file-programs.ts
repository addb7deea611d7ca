import { basename, join, within } from '../../syntax/paths.js';
import { foundFiles } from '../../syntax/shell/find.js';
import { pathOf } from '../../syntax/shell/locate.js';
import { isRehearsal } from '../../syntax/shell/match.js';
import { callOf, hasOption, optionValues, type ProgramCall } from '../../syntax/shell/options.js';
import { type Invocation, sliceWord, UNKNOWN, type Word } from '../../syntax/shell/script.js';
import type { Disk } from './disk.js';
import { editorOf, resolveText } from './resolve-text.js';

const READS_OPERANDS = 'base64 bat cat cut diff head hexdump less more nl od paste sort strings tac tail xxd'.split(
  ' ',
);
const READS_AFTER_PROGRAM = ['grep', 'jq', 'rg'];
/** With one of these options a search only says whether, where or how often it found something. */
const SHOWS_NO_LINE: Record<string, string[]> = {
  grep: ['q', 'c', 'l', 'L', 'silent', 'files-without-match'],
  rg: ['q', 'c', 'l', 'files', 'count-matches', 'files-without-match'],
};

interface Run {
  call: ProgramCall;
  cwd: string | undefined;
  disk: Disk;
}

/** Applies what a program visibly does to files. */
export function applyProgram(invocation: Invocation, disk: Disk): void {
  if (isRehearsal(invocation)) return;
  const call = callOf(invocation);
  const run = { call, cwd: invocation.cwd, disk };
  const [first, ...rest] = call.operands;
  const paths = (words: readonly Word[] = call.operands): string[] =>
    words.flatMap((word) => disk.expand(word, run.cwd));
  const read = (words: readonly Word[] = call.operands): void => {
    for (const word of words) {
      const files = paths([word]);
      for (const path of files) if (basename(path) !== '-') disk.reads.add(path);
      const glob = word.glob && files.length === 0 ? pathOf(word, run.cwd) : undefined;
      if (glob) disk.readGlobs.add(glob);
    }
  };
  switch (call.program === 'git' ? `git ${first?.value}` : call.program) {
    case 'rm':
    case 'unlink':
    case 'rimraf':
    case 'trash':
      remove(call.operands, run);
      break;
    case 'find':
      if (invocation.args.includes('-delete')) remove(foundFiles(invocation) ?? [], run);
      break;
    case 'git rm':
      if (!hasOption(call, 'cached')) remove(rest, run);
      break;
    case 'cp':
    case 'mv':
      transfer(call.operands, run);
      break;
    case 'install':
      if (!hasOption(call, 'd')) transfer(call.operands, run);
      break;
    case 'awk':
    case 'yq':
      applyFilter(run);
      break;
    case 'git mv':
      transfer(rest, run);
      break;
    case 'mkdir':
      for (const path of paths()) disk.folders.add(path);
      break;
    case 'touch':
      for (const path of paths())
        if (disk.get(path).text === null && !hasOption(call, 'c')) disk.set(path, { text: '' });
      break;
    case 'truncate':
      for (const path of paths())
        disk.write(path, { text: optionValues(call, 's')[0]?.value === '0' ? '' : undefined }, false);
      break;
    case 'ln':
      if (hasOption(call, 'f') && rest.length === 1 && hasOption(call, 's')) replaceWithLink(paths(rest), disk);
      break;
    case 'tee':
    case 'sponge':
      for (const path of paths())
        disk.write(path, resolveText(invocation.input ?? UNKNOWN, disk), hasOption(call, 'a'));
      break;
    case 'dd':
      copyBlocks(invocation, disk);
      break;
    case 'sed':
    case 'perl':
      if (hasOption(call, 'i')) editInPlace(invocation, disk);
      else if (call.program === 'sed' || hasOption(call, 'n', 'p')) read(editorOf(invocation).files);
      break;
    case 'source':
    case '.':
      read(call.operands.slice(0, 1));
      break;
    default:
      if (READS_OPERANDS.includes(call.program)) read();
      else if (READS_AFTER_PROGRAM.includes(call.program) && !hasOption(call, ...(SHOWS_NO_LINE[call.program] ?? []))) {
        // Each of jq's `--arg name value` leaves its value among the operands.
        const skipped = optionValues(call, 'arg').length + (hasOption(call, 'regexp', 'file', 'from-file') ? 0 : 1);
        read(call.operands.slice(skipped));
      }
  }
}

/** `awk` and `yq` take a program and then files, which they read or rewrite. */
function applyFilter({ call, cwd, disk }: Run): void {
  const isYq = call.program === 'yq';
  const hasSubcommand = isYq && /^(?:e|ea|eval|eval-all)$/.test(call.operands[0]?.value ?? '');
  const files = call.operands.slice((hasSubcommand ? 1 : 0) + (hasOption(call, 'file', 'from-file') ? 0 : 1));
  const inPlace = isYq ? hasOption(call, 'i', 'inplace') : optionValues(call, 'i')[0]?.value === 'inplace';
  for (const path of files.flatMap((word) => disk.expand(word, cwd))) {
    if (!inPlace) disk.reads.add(path);
    else if (disk.get(path).text !== null) disk.write(path, { text: undefined }, false);
  }
}

function remove(words: readonly Word[], { call, cwd, disk }: Run): void {
  const recursive = hasOption(call, 'r') || call.program === 'rimraf' || call.program === 'trash';
  for (const path of words.flatMap((word) => disk.expand(word, cwd, recursive))) {
    for (const file of (recursive && disk.sample(path)) || [path]) disk.set(file, { text: null });
  }
}

function transfer(words: readonly Word[], run: Run): void {
  const { call, cwd, disk } = run;
  const [folder] = optionValues(call, 't');
  const last = folder ?? words.at(-1);
  const target = last && pathOf(last, cwd);
  if (!last || target === undefined || target.startsWith('/dev/')) return;
  const recursive = isMove(call) || hasOption(call, 'r', 'a');
  const sources = folder ? words : words.slice(0, -1);
  const isInto =
    !hasOption(call, 'T') &&
    (folder !== undefined ||
      sources.length > 1 ||
      /(?:\/|(?:^|\/)\.\.?)$/.test(last.value) ||
      disk.below(target, 0) !== undefined);
  for (const word of sources) {
    if (!isInto && (!word.known || word.value === '/dev/null'))
      disk.write(target, { text: word.known ? '' : undefined }, false);
    for (const source of disk.expand(word, cwd, recursive)) {
      const destination = isInto && !word.value.endsWith('/.') ? join(target, basename(source)) : target;
      for (const file of (recursive && disk.sample(source)) || [source]) {
        transferFile(file, join(destination, within(source, file) ?? ''), run);
      }
    }
  }
}

function transferFile(source: string, destination: string, { call, disk }: Run): void {
  const { text, indirect, from = source } = disk.get(source);
  const exists = typeof disk.get(destination).text === 'string';
  if (source === destination || (exists && hasOption(call, 'no-clobber'))) return;
  if (text === null) {
    // An earlier program of the line may have made the source; otherwise the command fails.
    disk.set(destination, { text: undefined, indirect: true });
    return;
  }
  const isRename = isMove(call) && !exists && disk.original(from) !== null;
  disk.set(destination, { text, indirect, from: isRename ? from : undefined });
  if (isMove(call)) disk.set(source, { text: null });
}

function isMove({ program }: ProgramCall): boolean {
  return program === 'mv' || program === 'git';
}

function editInPlace(invocation: Invocation, disk: Disk): void {
  const editor = editorOf(invocation);
  for (const path of editor.files.flatMap((word) => disk.expand(word, invocation.cwd))) {
    const { text } = disk.get(path);
    if (text !== null) disk.write(path, { text: text === undefined ? undefined : editor.edit(text) }, false);
  }
}

function replaceWithLink(paths: readonly string[], disk: Disk): void {
  for (const path of paths) if (typeof disk.get(path).text === 'string') disk.set(path, { text: undefined });
}

function copyBlocks({ words, cwd }: Invocation, disk: Disk): void {
  const named = (key: string): string[] =>
    words.filter(({ value }) => value.startsWith(key)).flatMap((word) => disk.expand(sliceWord(word, key.length), cwd));
  for (const path of named('if=')) disk.reads.add(path);
  for (const path of named('of=')) disk.write(path, { text: undefined }, false);
}
