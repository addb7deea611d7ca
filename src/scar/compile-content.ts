// The `text` and `code` keys, wherever they stand.
import { ScarsError } from '../errors.js';
import { compilePattern } from '../syntax/regex/compile.js';
import { compileQuery, makeRunnable } from '../syntax/tree/compile.js';
import type { CodeQuery } from '../syntax/tree/query.js';
import { compileLanguages, KeyError, listOf, optional, under } from './keys.js';
import type { TriggerSpec } from './schema.js';
import type { Content } from './types.js';

export function compileCode(spec: TriggerSpec, scarLanguages: string[]): Content {
  const languages = under('language', () => optional(spec.language, compileLanguages));
  const stray = languages?.find((language) => !scarLanguages.includes(language));
  if (stray) throw new KeyError(['language'], `The scar does not cover ${stray}. Add it to the scar's own "language".`);
  const query = under('code', () => runnableQuery(spec.code ?? '', languages ?? scarLanguages));
  const requires = under('requires', () =>
    optional(spec.requires, (all) => listOf(all).map((one) => compilePattern(one))),
  );
  return { kind: 'code', query: { ...query, languages, requires, minLines: spec.min_lines } };
}

export function compileContent({ text, code }: Pick<TriggerSpec, 'text' | 'code'>, languages: string[]): Content {
  if (text !== undefined && code === undefined)
    return { kind: 'text', pattern: compilePattern(text.replace(/\n$/, '')) };
  if (code === undefined || text !== undefined) throw new ScarsError('Give either "text" or "code" here.');
  return { kind: 'code', query: runnableQuery(code, languages) };
}

function runnableQuery(code: NonNullable<TriggerSpec['code']>, languages: string[]): CodeQuery {
  if (languages.length === 0)
    throw new ScarsError('"code" needs a language.', 'Add a line such as "language: typescript".');
  return makeRunnable(compileQuery(code), languages);
}
