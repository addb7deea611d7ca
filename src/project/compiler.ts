// Everything that needs a YAML, schema, glob or Markdown library. The hook loads it only when a file has changed.
import { messageOf, type Problem } from '../errors.js';
import { LIMITS } from '../limits.js';
import { compileMisses } from '../scar/misses.js';
import { parseScar } from '../scar/parse.js';
import type { Scar } from '../scar/types.js';
import type { Config } from './config.js';
import { parseAttributes, parseConfig } from './config-schema.js';
import { readText } from './files.js';
import type { SourceFile } from './sources.js';

export interface Compiled {
  scars?: Scar[];
  config?: Partial<Config>;
  problems: Problem[];
}

type Place = Omit<SourceFile, 'stamp'>;

const READERS: Record<SourceFile['kind'], (text: string, source: Place) => Compiled> = {
  scar(text, { file, origin }) {
    const { scar, problems } = parseScar(text, file, origin);
    return { scars: scar ? [scar] : [], problems };
  },
  misses: (text, { file }) => compileMisses(text, file),
  config: (text, { file }) => parseConfig(text, file),
  attributes: (text) => ({ config: parseAttributes(text), problems: [] }),
};

/** It never throws. Without `text`, the file is read. */
export function compileSource(source: Place, text?: string): Compiled {
  try {
    const content = text ?? readText(source.file, source.kind === 'scar' ? LIMITS.scarBytes : LIMITS.fileBytes);
    if (content === undefined)
      return { problems: [{ file: source.file, message: 'This is not a text file. Save it as UTF-8.' }] };
    return content === null ? { problems: [] } : READERS[source.kind](content, source);
  } catch (error) {
    return { problems: [{ file: source.file, message: messageOf(error) }] };
  }
}
