// The `text` and `code` keys, wherever they stand.

import { ScarsError } from '../errors.js';
import { compilePattern } from '../syntax/regex/compile.js';
import type { Pattern } from '../syntax/regex/pattern.js';
import { compileQuery, makeRunnable } from '../syntax/tree/compile.js';
import { strayKeyIn } from '../syntax/tree/mistakes.js';
import type { CodeQuery } from '../syntax/tree/query.js';
import { compileContexts, contextKeysOf } from './compile-contexts.js';
import { compileLanguages, KeyError, listOf, optional, type ScarSetting, under } from './keys.js';
import type { ContextSpec, TriggerSpec } from './schema.js';
import type { Content } from './types.js';

type ContentSpec = Pick<TriggerSpec, 'text' | 'code'> & ContextSpec;

export function compileCode(spec: TriggerSpec, setting: ScarSetting): Content {
  const { languages, requires } = filesOf(spec, setting);
  const query = runnableQuery(spec, { ...setting, languages: languages ?? setting.languages });
  return { kind: 'code', query: { ...query, languages, requires, minLines: spec.min_lines } };
}

export function compileText(spec: TriggerSpec, setting: ScarSetting): Content {
  const pattern = under('text', () => textPattern(spec.text ?? ''));
  return { kind: 'text', pattern, ...filesOf(spec, setting), skip: optional(spec.skip, listOf) };
}

/** The keys that say which files a trigger is for. */
function filesOf(spec: TriggerSpec, setting: ScarSetting): Pick<CodeQuery, 'languages' | 'requires'> {
  const languages = under('language', () => optional(spec.language, compileLanguages));
  const stray = setting.languages.length > 0 && languages?.find((language) => !setting.languages.includes(language));
  if (stray) throw new KeyError(['language'], `The scar does not cover ${stray}. Add it to the scar's own "language".`);
  const requires = under('requires', () =>
    optional(spec.requires, (all) => listOf(all).map((one) => compilePattern(one))),
  );
  return { languages, requires };
}

function textPattern(text: string): Pattern {
  return compilePattern(text.replace(/\n$/, ''));
}

export function compileContent(spec: ContentSpec, setting: ScarSetting): Content {
  const { text, code } = spec;
  if ((text === undefined) === (code === undefined)) throw new ScarsError('Give either "text" or "code" here.');
  if (text === undefined) return { kind: 'code', query: runnableQuery(spec, setting) };
  const [stray] = contextKeysOf(spec);
  if (stray) throw new KeyError([stray], `"${stray}" goes beside "code".`);
  return { kind: 'text', pattern: textPattern(text) };
}

function runnableQuery(spec: ContentSpec, { languages, warn }: ScarSetting): CodeQuery {
  const query = under('code', () => {
    if (languages.length === 0)
      throw new ScarsError('"code" needs a language.', 'Add a line such as "language: typescript".');
    return makeRunnable(compileQuery(spec.code ?? ''), languages);
  });
  const stray = strayKeyIn(spec.code);
  if (stray) warn(stray);
  return { ...query, contexts: compileContexts(spec, { query, languages }) };
}
