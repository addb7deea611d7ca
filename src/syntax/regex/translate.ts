import { ScarsError } from '../../errors.js';

const POSIX_CLASSES: Record<string, string> = {
  alpha: 'A-Za-z',
  digit: '0-9',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
  xdigit: '0-9A-Fa-f',
  word: '\\w',
  punct: '!-/:-@\\[-`{-~',
};

const ANCHORS: Record<string, string> = { '\\A': '(?<![^])', '\\Z': '(?![^])', '\\z': '(?![^])' };

/** JavaScript's `[^]` is any character, where Python's class goes on to a later bracket. What follows tells which. */
const ANY_CHARACTER = /\[\^\](?=[*+?{]|[)|](?:\\.|[^\]\\])*?\[(?!\]))/;
/** An escape, a whole character class, or one of the constructs that Python spells differently. */
const SPELLINGS =
  /\\[\s\S]|\[\^?\]?(?:\[:\w+:\]|\\[\s\S]|[^\]\\])*\]|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\(\?[a-zA-Z-]+[:)]|\{,\d+\}|#[^\n]*|\s/;
const TOKEN = new RegExp(`${ANY_CHARACTER.source}|${SPELLINGS.source}`, 'g');

/** Rewrites Python's regex syntax as JavaScript's. Several of its constructs would compile and mean something else. */
export function translateRegex(written: string): { source: string; flags: string } {
  const [prefix = ''] = /^(?:\(\?[aimsux]+\))+/.exec(written) ?? [];
  const verbose = prefix.includes('x');
  const translate = (text: string): string =>
    text.replace(TOKEN, (token) => {
      if (token.startsWith('\\')) return ANCHORS[token] ?? token;
      if (token.startsWith('[')) return translateClass(token);
      if (token.startsWith('#')) return verbose ? '' : `#${translate(token.slice(1))}`;
      if (token.trim() === '') return verbose ? '' : token;
      if (token.startsWith('{')) return `{0${token.slice(1)}`;
      if (token === '(?P<') return '(?<';
      if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
      if (token.startsWith('(?#')) return '';
      throw new ScarsError(
        `The regex "${written}" sets a flag part-way through, with ${token}.`,
        'Put (?i) at its very start.',
      );
    });
  return { source: translate(written.slice(prefix.length)), flags: prefix.replace(/[^is]/g, '') };
}

function translateClass(token: string): string {
  return token
    .replace(/^(\[\^?)\](?=.)/, '$1\\]')
    .replace(/\[:(\w+):\](?=.)/g, (whole, name: string) => POSIX_CLASSES[name] ?? whole);
}
