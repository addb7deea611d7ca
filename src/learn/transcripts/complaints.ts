// The errors in which a program names the word of the command that it cannot take.
import { linesOf } from '../../notice/retro/scan/calls.js';

export type ComplaintKind =
  'program' | 'flag' | 'subcommand' | 'script' | 'field' | 'path' | 'ignored' | 'glob' | 'pip' | 'tags' | 'endpoint';

export interface ErrorComplaint {
  kind: ComplaintKind;
  /** The word that it names. */
  token: string;
  line: string;
}

/** A longer line is data, and no error message. */
const LINE_CHARS = 400;

/** `WORD` marks the word, which may stand in any kind of quotes. */
const FORMS: [ComplaintKind, string][] = [
  ['program', 'command not found: WORD$'],
  ['program', '(?:^|: )WORD: (?:command )?not found$'],
  ['program', '^(?:.*: )?(?:The term )?WORD is not recognized as'],
  ['program', '^(?:/usr/bin/)?env: WORD: No such file'],
  ['flag', '(?:illegal|invalid|unknown|unrecogni[sz]ed) option -- WORD$'],
  ['flag', 'unknown shorthand flag: WORD in '],
  ['flag', '(?:unknown|unrecogni[sz]ed|invalid|illegal|no such|bad) (?:flag|option|switch)s?:? WORD(?:$|[ .,])'],
  ['flag', '(?:unknown|unrecogni[sz]ed|unexpected) arguments?:? (?=\\W?-)WORD'],
  ['flag', 'flag provided but not defined: WORD$'],
  ['flag', '(?:^|: )(?=-)WORD: (?:unknown primary or operator|invalid option)'],
  ['script', 'Missing script: WORD$'],
  ['script', 'Script not found WORD$'],
  ['script', '\\bCommand WORD not found\\.?$'],
  ['script', "Couldn't find a script named WORD"],
  ['script', 'No rule to make target WORD\\. +Stop'],
  ['script', 'does not contain recipe WORD'],
  ['subcommand', '(?:unknown|unrecogni[sz]ed|no such) (?:sub)?command:? WORD(?:$|[ .])'],
  ['subcommand', '(?:^|: )WORD is not a \\w+ command'],
  ['subcommand', '^go WORD: unknown command'],
  ['field', 'Unknown JSON field: WORD$'],
  ['path', 'pathspec WORD did not match any file'],
  ['path', 'ambiguous argument WORD: unknown revision or path'],
  ['path', 'no such file or directory: WORD$'],
  ['path', '(?:: |cannot access |cannot stat )WORD: No such file or directory'],
  ['path', '^stat WORD: directory not found'],
  ['path', 'file or directory not found: WORD$'],
  ['tags', 'build constraints exclude all Go files in WORD$'],
  ['tags', '^go: warning: WORD matched no packages'],
  ['endpoint', '^(?=gh: Not Found \\(HTTP 404\\))WORD'],
  ['glob', 'no matches found: WORD$'],
  ['pip', '^error: (?=externally-managed-environment)WORD'],
];
const WORD = '[\'"`‘]?([^\\s\'"`‘’]{1,200}?)[\'"`’]?(?=$|[\\s:]|[.,](?:\\s|$))';
const READERS = FORMS.map(([kind, form]) => ({
  kind,
  regex: new RegExp(
    form.replace('WORD', () => WORD),
    'i',
  ),
}));
/** Every form holds one of these, so most lines cost one test. */
const MAY_COMPLAIN = /not |no |unknown|unrecog|unexpected|invalid|illegal|bad |missing|ignored|externally|n't|exclude/i;
const IGNORED = 'The following paths are ignored by one of your .gitignore files';

export function complaintsIn(output: string): ErrorComplaint[] {
  const lines = linesOf(output).filter((line) => line.length <= LINE_CHARS);
  return lines.flatMap((line, index): ErrorComplaint[] => {
    if (!MAY_COMPLAIN.test(line)) return [];
    const next = lines[index + 1];
    if (line.startsWith(IGNORED)) return next ? [{ kind: 'ignored', token: next, line: `${line} ${next}` }] : [];
    for (const { kind, regex } of READERS) {
      const token = regex.exec(line)?.[1];
      if (token) return [{ kind, token, line }];
    }
    return [];
  });
}
