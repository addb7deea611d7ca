// The command line of `pwsh` and `powershell`.
import { type Invocation, knownWord, sourceText, type Word } from '../script.js';
import type { Launch } from '../wrappers.js';

/** The options that take a value. Each has its shortest forms, and may be cut anywhere after the first. */
const WITH_VALUE = {
  command: ['c'],
  commandwithargs: ['commandw', 'cwa'],
  encodedcommand: ['e', 'ec'],
  file: ['f'],
  workingdirectory: ['wo', 'wd'],
  executionpolicy: ['ex', 'ep'],
  inputformat: ['inp', 'if'],
  outputformat: ['o', 'of'],
  windowstyle: ['w'],
  configurationname: ['config'],
  configurationfile: ['configurationf'],
  settingsfile: ['settings'],
  custompipename: ['cus'],
  version: ['v'],
};

function optionNamed(written: string): string | undefined {
  const name = written.replace(/^(?:--?|\/)/, '').toLowerCase();
  return Object.entries(WITH_VALUE).find(
    ([whole, [shortest = '', other]]) => name === other || (whole.startsWith(name) && name.startsWith(shortest)),
  )?.[0];
}

export function pwshLaunches(call: Invocation, folderOf: (word: Word) => string | undefined): Launch[] {
  const { program, words, input } = call;
  let { cwd } = call;
  const source = (text: string | undefined): Launch[] =>
    text ? [{ words: [knownWord(text)], cwd, isSource: true, isPowerShell: true }] : [];
  const run = (option: string, [first, ...rest]: Word[]): Launch[] => {
    if (!first || first.value === '-') return source(sourceText(input));
    if (option === 'encodedcommand')
      return source(first.known ? Buffer.from(first.value, 'base64').toString('utf16le') : '');
    if (option !== 'file')
      return source([first, ...(option === 'command' ? rest : [])].map(({ text }) => sourceText(text)).join(' '));
    const path = first.value.replaceAll('\\', '/');
    return first.known ? [{ words: [knownWord(path.includes('/') ? path : `./${path}`), ...rest], cwd }] : [];
  };
  for (let at = 0; at < words.length; at++) {
    const { value } = words[at] as Word;
    // Without an option, Windows PowerShell takes a command and PowerShell 7 a file.
    if (!/^(?:--?|\/)[a-z?]+$/i.test(value)) return run(program === 'pwsh' ? 'file' : 'command', words.slice(at));
    if (/^(?:--?|\/)(?:h|help|\?)$/i.test(value)) return [];
    const option = optionNamed(value);
    if (option && /command|^file$/.test(option)) return run(option, words.slice(at + 1));
    const given = option ? words[++at] : undefined;
    if (given && option === 'workingdirectory') cwd = folderOf(given);
  }
  return run('command', []);
}
