import type { LanguageStatus, LanguagesResult } from '../keep/languages.js';
import type { Style } from './style.js';

export function formatLanguages({ languages, installed }: LanguagesResult, style: Style): string[] {
  const row = (label: string, belongs: (language: LanguageStatus) => boolean, advice = ''): string[] => {
    const names = languages.filter(belongs).map(({ name }) => name);
    return names.length > 0 ? [`${label} ${names.join(', ')}`, ...(advice ? [`  ${style.dim(advice)}`] : [])] : [];
  };
  const isAbsent = ({ parser }: LanguageStatus): boolean => parser === 'not installed';
  return [
    ...installed.map((name) => `${style.green('installed')} the parser for ${name}`),
    ...row(style.bold('Built in:'), ({ parser }) => parser === 'built in'),
    ...row(style.bold('Installed:'), ({ parser }) => parser === 'installed'),
    ...row(style.bold('On offer:'), (each) => isAbsent(each) && !each.needed, '`scars add LANGUAGE` adds one.'),
    ...row(
      style.red('Needed here, and missing:'),
      (each) => isAbsent(each) && each.needed,
      'Run `scars languages --install`.',
    ),
  ];
}

export function formatAddedLanguages({ languages, installed }: LanguagesResult, style: Style): string[] {
  return languages.map(({ name, parser, needed }) => {
    if (parser === 'built in') return style.dim(`${name} is built in`);
    const done = installed.includes(name)
      ? `${style.green('installed')} the parser for ${name}`
      : `the parser for ${name} is here already`;
    return needed ? `${done}, and the config lists it for your teammates and CI` : done;
  });
}
