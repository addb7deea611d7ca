// Whether a text asks for something (true), refuses it (false), or does not speak of it (undefined).

import { type AskedDeed, DEEDS } from '../../scar/types.js';
import { basename } from '../../syntax/paths.js';
import { findMatches, type Pattern, testPattern } from '../../syntax/regex/pattern.js';
import { anyOf } from '../../syntax/regex/word-list.js';
import { maskSecrets } from '../../syntax/secrets.js';
import { matchesRun } from '../../syntax/shell/match.js';
import { callOf } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { escapeRegex } from '../../syntax/text.js';
import type { Hit } from '../scope.js';
import type { Truth } from '../truth.js';
import { DEED_WORDS, type DeedWording } from '../words/deeds.js';
import { isNegated } from './negation.js';
import { describesThing, isSpokenOf } from './verb.js';

/** A place in a text, by the text on each side of it. */
interface Mention {
  before: string;
  after: string;
  /** It counts only where it is used as a verb. */
  isVerb: boolean;
}

/** How much text on each side of a match is read. */
const CHARS_BEFORE = 200;
const CHARS_AFTER = 80;
/** A pasted log may match a thousand times. */
const MOST_MATCHES = 100;
/** An object that stands further from its verb than this belongs to another. */
const OBJECT_CHARS = 28;
/** A name that is any shorter is found everywhere, and one that is any longer is data. */
const NAME = /^[\w@.][\w@./-]{2,80}$/;
/** A line that was copied from a terminal reports what the user ran. */
const PASTED = /^ *(?:[❯➜]|\S+@\S+[^\n]{0,60}[$%] |(?:remote|error|fatal|hint|warning):|\[).*$/gim;
const CLAUSE_END = /[,.;!?](?:\s|$)|[\n，。；！？]| (?:then|but) |(?<!^) and /;

/** In scripts without spaces, any two characters may part two words. */
const EDGE = '(?!(?<=[a-zà-ÿа-яё\\d])[a-zà-ÿа-яё\\d])';
const wholeWords = (entries: readonly string[]): string => `${EDGE}${anyOf(entries)}${EDGE}`;

/** `verbs` name the action itself, and so count only as verbs. A match that is one of `ignored` does not count at all. */
export function asksByPattern(
  pattern: Pattern,
  written: string,
  verbs: readonly string[],
  ignored: readonly string[],
): Truth {
  const text = plain(written);
  return stanceOf(
    findMatches(pattern, text, MOST_MATCHES).flatMap(({ start, text: matched }) => {
      const word = matched.toLowerCase();
      return ignored.includes(word) ? [] : { ...around(text, start, matched), isVerb: verbs.includes(word) };
    }),
  );
}

/** What is said of the deed itself outweighs what is said of a larger one: "open a PR later, and don't push". */
export function asksForDeed(deed: AskedDeed, written: string, hit: Hit): Truth {
  const text = plain(written).replace(PASTED, '');
  const { wordings, partOf = [], otherSenses } = DEED_WORDS[deed];
  const hasOtherSense = ({ after }: Mention): boolean =>
    otherSenses !== undefined && new RegExp(`^${anyOf(otherSenses)}`, 'i').test(after);
  const mentions = wordings.flatMap((wording) => mentionsOf(wording, text, hit)).filter((one) => !hasOtherSense(one));
  return stanceOf(mentions) ?? (partOf.some((whole) => asksForDeed(whole, text, hit)) || undefined);
}

/** Whether the text spells out this very command. */
export function asksForCommand({ file, args }: Invocation, written: string): Truth {
  const text = plain(written).replace(PASTED, '');
  // Prompts are kept with their secrets masked, so the command is compared in that form.
  const line = [file, ...args].join(' ');
  const masked = maskSecrets(line);
  const words = (masked === line ? [file, ...args] : masked.split(' '))
    .map((word) => `["']?${escapeRegex(word)}["']?`)
    .join(' +');
  if (words.length > CHARS_BEFORE * 2) return undefined;
  const matches = [...text.matchAll(new RegExp(`(?<![\\w./-])${words}(?![\\w/-]|\\.\\w)`, 'g'))];
  return stanceOf(
    matches.slice(0, MOST_MATCHES).map((match) => ({ ...around(text, match.index, match[0]), isVerb: false })),
  );
}

function stanceOf(mentions: readonly Mention[]): Truth {
  const stances = mentions.map(({ before, after, isVerb }) => {
    if (isVerb && describesThing(before, after)) return undefined;
    if (isNegated(before, after)) return false;
    return isVerb && isSpokenOf(before, after) ? undefined : true;
  });
  return stances.includes(true) || (stances.includes(false) ? false : undefined);
}

function mentionsOf({ verbs, objects = [], named }: DeedWording, text: string, hit: Hit): Mention[] {
  const found = [...text.matchAll(new RegExp(wholeWords(verbs), 'giu'))].slice(0, MOST_MATCHES);
  const mentions = found.map((match) => ({ ...around(text, match.index, match[0]), verb: match[0] }));
  if (objects.length === 0 && !named) return mentions.map((mention) => ({ ...mention, isVerb: true }));
  if (mentions.length === 0) return [];
  const names = namesIn(hit, named).map((name) => `(?<![\\w./-])(?:\\S*/)?${escapeRegex(name)}(?![\\w/-]|\\.\\w)`);
  const object = new RegExp(anyOf([...objects.map((words) => wholeWords([words])), ...names, '(?!)']), 'iu');
  return mentions.flatMap(({ before, after, verb }) => {
    const ahead = object.exec(after.split(CLAUSE_END)[0] ?? '');
    // German, Chinese and Japanese may put the object first. English does not.
    const mayFollow = /[^ -~]|en$|^h(?:inzu|och)$/.test(verb) || /^(?:する|して|[をはも])/.test(after);
    const isBehind = mayFollow && object.test(before.split(CLAUSE_END).at(-1)?.slice(-OBJECT_CHARS) ?? '');
    if (!isBehind && (!ahead || ahead.index > OBJECT_CHARS)) return [];
    // In "use pnpm, not npm" and "commit, but not to main", it is the object that is denied.
    const isDenied =
      ahead && /\b(?:not|never|instead of|rather than|except) (?:\w+ )?$/i.test(after.slice(0, ahead.index));
    return isDenied ? [] : { before, after, isVerb: true };
  });
}

function namesIn({ invocation, path }: Hit, named: DeedWording['named']): string[] {
  const operands = invocation ? callOf(invocation).operands.map(({ value }) => value) : [];
  const names = {
    // The first is a subcommand, where there is a second. A package may come with its version.
    operands: operands.slice(operands.length > 1 ? 1 : 0).map((name) => name.replace(/(?<=.)(?:@|[=<>]=).*/, '')),
    file: path ? [basename(path)] : [],
    program: invocation ? [invocation.program] : [],
  };
  return named ? names[named].filter((name) => NAME.test(name)) : [];
}

function around(text: string, start: number, matched: string): Pick<Mention, 'before' | 'after'> {
  const end = start + matched.length;
  return { before: text.slice(Math.max(0, start - CHARS_BEFORE), start), after: text.slice(end, end + CHARS_AFTER) };
}

function plain(text: string): string {
  return text.replaceAll('’', "'");
}

/** The deeds that the command does and the regex names. */
export function deedsMeantBy(pattern: Pattern, invocation: Invocation | undefined): AskedDeed[] {
  return DEEDS.filter((deed) => {
    const { name, commands = [] } = DEED_WORDS[deed].known ?? {};
    const isDone = invocation && commands.some((command) => matchesRun(command.split(' '), invocation));
    return name && isDone && testPattern(pattern, name);
  });
}
