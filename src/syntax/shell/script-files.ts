// Shells, and the scripts that they and other interpreters are given.
import { setOptions } from './builtins.js';
import { pathOf } from './locate.js';
import { ask } from './outside.js';
import { type Invocation, knownWord, sourceText, type Variables, type Word } from './script.js';
import { inScriptFile, type NodeResult, newShell, type ScriptFile, type ShellPlace } from './state.js';
import { walkSource } from './walk.js';
import type { Launch } from './wrappers.js';

export const SHELLS = ['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash'];

/** What a shell is asked to run: a text, or a script by its name. Undefined when it runs nothing that can be seen. */
export function shellWork(invocation: Invocation, env: Variables, place: ShellPlace): NodeResult | Launch | undefined {
  const { args, words, cwd, input } = invocation;
  let first = 0;
  while (/^[-+]/.test(args[first] ?? ''))
    first += /^(?:[-+][a-z]*o|--rcfile|--init-file)$/i.test(args[first] ?? '') ? 2 : 1;
  const options = args.slice(0, first);
  const has = (letter: string): boolean => options.some((option) => /^-\w+$/.test(option) && option.includes(letter));
  if (has('n') || options.includes('--help') || options.includes('--version')) return undefined;
  const operand = words[first];
  const isPiped = !has('c') && (!operand || has('s'));
  const script: ScriptFile | undefined = has('c')
    ? operand && { text: operand.value }
    : spelledOut(isPiped ? undefined : operand, invocation, place);
  // `bash release.sh` is one more way to start `release.sh`.
  if (!isPiped && !has('c') && operand?.known && (!script || script.isOnDisk))
    return {
      words: [knownWord(operand.value.includes('/') ? operand.value : `./${operand.value}`), ...words.slice(first + 1)],
      cwd,
    };
  if (!script) return undefined;
  const shell = newShell(cwd, env);
  setOptions(shell, options);
  shell.parameters = words.slice(first + (isPiped ? 0 : has('c') ? 2 : 1));
  return walkScriptFile(script, { ...place, shell, input: isPiped ? undefined : input });
}

export function walkScriptFile(script: ScriptFile, place: ShellPlace): NodeResult {
  return walkSource(script.text, inScriptFile(place, script));
}

/** The text of a file, or for undefined of the standard input, when the line supplies it or the agent wrote it earlier. */
export function spelledOut(
  word: Word | undefined,
  { cwd, input }: Invocation,
  place: ShellPlace,
): ScriptFile | undefined {
  const given = word ? (word.value.startsWith('<(') ? word.text : undefined) : input;
  const [only] = given?.length === 1 ? given : [];
  if (typeof only === 'object' && only.kind === 'file') return fileAt(only.path, place);
  if (given || !word) {
    const text = sourceText(given);
    return text === undefined ? undefined : { text };
  }
  const path = place.isAway ? undefined : pathOf(word, cwd);
  return path === undefined ? undefined : fileAt(path, place);
}

function fileAt(path: string, { trace, scripts }: ShellPlace): ScriptFile | undefined {
  // A script that starts itself is followed once.
  if (scripts.includes(path)) return undefined;
  if (trace.written.has(path)) {
    const text = trace.written.get(path);
    return text === undefined ? undefined : { text, path };
  }
  const own = ask(trace, 'ownFile', path);
  return own && { ...own, path, isOnDisk: true };
}
