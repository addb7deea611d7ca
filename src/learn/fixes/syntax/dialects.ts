import { dialectOf as dialectNamed, languageOf } from '../../../syntax/languages/index.js';
import type { Dialect as Kinds } from '../../../syntax/languages/language.js';
import { isNotebook } from '../../../syntax/notebook.js';

export type FileDialect = Kinds & { language: string };

export function dialectOf(path: string): FileDialect | undefined {
  const language = isNotebook(path) ? undefined : languageOf(path);
  const dialect = dialectNamed(language);
  return language && dialect ? { ...dialect, language } : undefined;
}
