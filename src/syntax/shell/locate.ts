import { isAbsolute, resolve } from '../paths.js';
import type { Word } from './script.js';

const HOME_WORD = /^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/;
const HOME_FOLDER = /^(?:\/root|\/home\/[^/]+|(?:[A-Z]:)?\/Users\/[^/]+)(?=\/|$)/;
const DEVICE = /^(?:\/dev\/|\/proc\/|nul$)/i;

/** The absolute path that a word names from `cwd`, when that can be known. */
export function pathOf(word: Word, cwd: string | undefined): string | undefined {
  if (HOME_WORD.test(word.value)) {
    // Transcripts come from other machines, so the home is read from the folder and not from the environment.
    const home = HOME_FOLDER.exec(cwd ?? '')?.[0];
    const rest = word.value.replace(HOME_WORD, '.');
    return home === undefined || /[$`]/.test(rest) ? undefined : resolve(home, rest);
  }
  if (!word.known || word.value === '' || word.value.startsWith('~')) return undefined;
  if (cwd === undefined) return isAbsolute(word.value) ? resolve('/', word.value) : undefined;
  return resolve(cwd, word.value);
}

export function isDevice(word: Word): boolean {
  return DEVICE.test(word.value);
}

export function programName(file: string): string {
  const name = file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
  return ['.exe', '.cmd', '.bat'].includes(name.slice(-4).toLowerCase()) ? name.slice(0, -4).toLowerCase() : name;
}

export function isPython(program: string): boolean {
  return program.startsWith('py') && /^py(?:thon[\d.]*)?$/.test(program);
}
