import { LIMITS } from '../../limits.js';
import { trimLineFeeds } from '../../syntax/shell/expand.js';
import { callOf, hasOption, optionValues } from '../../syntax/shell/options.js';
import { type Invocation, type Piece, type Text, UNKNOWN, type Word } from '../../syntax/shell/script.js';
import { runSed } from '../../syntax/shell/sed.js';
import type { Disk, DiskContent } from './disk.js';

/** Their output is the agent's own edit. Any other program's is generated. */
const TEXT_TOOLS = 'awk cat cut envsubst grep head jq paste perl rg sed sort tac tail tr uniq yq'.split(' ');

/** Stands for a variable or a substitution whose value is not known. */
const GAP = '_';

interface Reading {
  depth?: number;
  /** The shell empties the file that it writes to before the program can read it, as in `cat a > a`. */
  emptied?: string;
}

export function resolveText(text: Text, disk: Disk, { depth = 0, emptied }: Reading = {}): DiskContent {
  if (depth > LIMITS.commandNesting) return { text: undefined };
  const parts = text.map((piece) => resolvePiece(piece, disk, { depth: depth + 1, emptied }));
  const size = parts.reduce((sum, part) => sum + (part.text?.length ?? 0), 0);
  if (size <= LIMITS.fileBytes && parts.every((part) => typeof part.text === 'string')) {
    return { text: parts.map((part) => part.text).join('') };
  }
  const indirect = parts.some((part) => part.indirect);
  const isMostlyKnown = !indirect && size <= LIMITS.fileBytes && parts.some((part) => part.text?.trim());
  return {
    text: undefined,
    indirect,
    sketch: isMostlyKnown ? parts.map((part) => part.text ?? GAP).join('') : undefined,
  };
}

function resolvePiece(piece: Piece, disk: Disk, reading: Reading): DiskContent {
  if (typeof piece === 'string') return { text: piece };
  if (piece.kind === 'unknown') return { text: undefined };
  if (piece.kind === 'file') return piece.path === reading.emptied ? { text: '' } : disk.get(piece.path);
  if (piece.kind === 'output') return resolveOutput(piece.of, disk, reading);
  // A date or a version put into a written text does not make that text generated.
  const { text } = resolveText(piece.text, disk, { depth: reading.depth });
  return { text: typeof text === 'string' ? trimLineFeeds(text) : undefined };
}

function resolveOutput(invocation: Invocation, disk: Disk, reading: Reading): DiskContent {
  const { program } = callOf(invocation);
  if (!TEXT_TOOLS.includes(program)) return { text: undefined, indirect: true };
  const editor = program === 'sed' ? editorOf(invocation) : undefined;
  const paths = editor?.files.flatMap((word) => disk.expand(word, invocation.cwd)) ?? [];
  const source: Text = editor?.files.length
    ? paths.map((path) => ({ kind: 'file', path }))
    : (invocation.input ?? UNKNOWN);
  const { text, indirect } = resolveText(source, disk, reading);
  const isKnown = typeof text === 'string' && editor?.files.length === paths.length && !editor.inPlace;
  return { text: isKnown ? editor.edit(text) : undefined, indirect };
}

interface Editor {
  files: Word[];
  inPlace: boolean;
  edit(text: string): string | undefined;
}

/** Reads a call of `sed` or `perl`. */
export function editorOf(invocation: Invocation): Editor {
  const call = callOf(invocation);
  const isPerl = call.program === 'perl';
  const files = [...call.operands];
  const inPlace = hasOption(call, 'i');
  // BSD sed takes the backup's suffix as a word of its own.
  if (inPlace && !isPerl && /^(?:\.\w+)?$/.test(files[0]?.value ?? '-') && invocation.args.includes('-i'))
    files.shift();
  const given = optionValues(call, 'e');
  const programs = given.length > 0 || hasOption(call, 'f') ? given : files.splice(0, 1);
  const isSimple = isPerl
    ? given.length > 0 && hasOption(call, 'p') && !hasOption(call, '0', 'n', 'a')
    : !hasOption(call, 'n', 'f', 'z', 'null-data');
  const dialect = isPerl ? 'perl' : hasOption(call, 'E') ? 'extended' : 'basic';
  const source = programs.map(({ value }) => value).join('\n');
  const isKnown = isSimple && programs.every(({ known }) => known);
  return { files, inPlace, edit: (text) => (isKnown ? runSed(source, dialect, text) : undefined) };
}
