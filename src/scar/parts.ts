// `parts`: pieces of a regex that are written once, and used as `(?&name)`.
import { ScarsError } from '../errors.js';
import { suggest } from '../syntax/suggest.js';
import { eachOf, optional, under } from './keys.js';
import type { FrontMatter, TriggerSpec } from './schema.js';

/** Parts that use one another can double in length at each step. */
const LONGEST_REGEX = 100_000;
/** An escape is matched too, so that `\(?&a)` is left alone. */
const USE = /\\[\s\S]|\(\?&([\w-]+)\)/g;
/** A YAML block ends in one. A space at the end is meant. */
const LAST_BREAKS = /\n+$/;

/** The front matter, with its parts written out in each trigger's `text` and `requires`. It throws a `KeyError`. */
export function withParts(spec: FrontMatter): FrontMatter {
  if (!spec.parts || !spec.match) return spec;
  const parts = new Map<string, string>();
  const fill = (regex: string): string => {
    let length = regex.length;
    return regex.replace(USE, (whole, name?: string) => {
      if (name === undefined) return whole;
      const part = parts.get(name);
      if (part === undefined)
        throw new ScarsError(`No part "${name}" is named above this. ${suggest(name, [...parts.keys()])}`.trim());
      length += part.length;
      if (length > LONGEST_REGEX)
        throw new ScarsError(`With its parts, this is over ${LONGEST_REGEX} characters long.`);
      return `(?:${part})`;
    });
  };
  for (const [name, part] of Object.entries(spec.parts))
    under('parts', () => under(name, () => parts.set(name, fill(part.replace(LAST_BREAKS, '')))));
  const filled = (trigger: TriggerSpec): TriggerSpec[] => {
    const text = under('text', () => optional(trigger.text, fill));
    const requires = under('requires', () => eachOf(trigger.requires, (one) => [fill(one)]));
    return [{ ...trigger, ...(text && { text }), ...(trigger.requires && { requires }) }];
  };
  return { ...spec, match: under('match', () => eachOf(spec.match, filled)) };
}
