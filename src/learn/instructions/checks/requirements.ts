// Instructions that say what to do, and so rule out something that they never name.
import type { Ban } from '../grammar/bans.js';
import { readCondition, readExceptions } from '../grammar/context.js';
import { type Passage, termsIn } from '../grammar/passage.js';
import { Cursor, re } from '../grammar/pattern.js';
import { noQualifiers, takeQualifiers } from '../grammar/qualifiers.js';
import type { Target } from '../grammar/targets.js';
import { names } from '../lists.js';
import { type CheckOrReason, Unchecked } from '../rule.js';
import { isCommand, isFlag } from '../terms.js';
import { PACKAGE_MANAGERS } from '../vocabulary.js';
import { checksFromBan } from './from-ban.js';
import type { PlacedInstruction } from './scope.js';

type Implied = Partial<Ban> & { targets: Target[]; title?: string };
/** `terms` are those of the words that matched. */
type Reader = (terms: string[], sentence: string, passage: Passage) => Implied | undefined;

const running = (term: string): Target => ({ verbs: ['run'], term, noun: '' });

const otherManagers: Reader = ([chosen = ''], sentence, passage) => {
  const others = PACKAGE_MANAGERS.find((managers) => managers.includes(chosen))?.filter((name) => name !== chosen);
  // pip is what the others are built on, and is used inside conda.
  if (!others || chosen === 'pip' || chosen === 'conda' || passage.terms.some((term) => others.includes(term)))
    return undefined;
  const installs = names('installs').filter((command) => others.some((name) => command.startsWith(`${name} `)));
  return {
    targets: installs.map(running),
    title: `Manage packages with \`${chosen}\``,
    firm: /\b(?:always|only|exclusively|must)\b/i.test(sentence),
  };
};

const requiredFlag: Reader = (terms) => {
  const [command] = terms.filter((term) => isCommand(term, true));
  const flags = terms.filter(isFlag);
  return command && flags.length === 1 ? { targets: [running(command)], without: flags } : undefined;
};

function idiom(phrase: string): Reader {
  return () => ({ targets: [{ verbs: [], phrase, noun: '' }] });
}

const START = re`(?<=^|[:;—,✓] ?|\b(?:we|must|should|please) )`;
const USE = re`${START}(?:always |only )?use(?: only)?`;
const FOR_PACKAGES = re` (?:as|for) (?:the |our |all )?(?:\w+ )?(?:package|dependenc|install|everything)[\w ]*`;
const REQUIREMENTS: [RegExp, Reader][] = [
  [re`${USE} §(?: exclusively)?${FOR_PACKAGES}?`, otherManagers],
  [re`\bpackage manager(?: is|:| —) §(?: only)?|§ (?:is|as) (?:the|our) (?:only )?package manager`, otherManagers],
  [re`${START}always (?:pass|use|add) (?:the )?§(?: flag)? (?:to|with|when running) §`, requiredFlag],
  [re`${START}always run § with (?:the )?§(?: flag)?`, requiredFlag],
  [re`(?:${USE}|\bprefer) named exports|\bnamed exports only`, idiom('default exports')],
  [re`\bimports (?:must |should )?(?:go|be) at the top(?: of the file)?`, idiom('inline imports')],
];

export function findRequirements(sentence: string, setting: PlacedInstruction): CheckOrReason[] {
  const { passage } = setting;
  const at = passage.sentences.indexOf(sentence);
  return REQUIREMENTS.flatMap(([pattern, read]) => {
    const match = pattern.exec(sentence);
    const implied = match && read(termsIn(match[0], passage), sentence, passage);
    if (!match || !implied) return [];
    const ban: Ban = { ...noQualifiers(), firm: !/\bprefer/i.test(match[0]), isOutright: true, ...implied };
    const head = sentence.slice(0, match.index);
    const cursor = new Cursor(sentence.slice(match.index + match[0].length).trimStart());
    takeQualifiers(cursor, ban, passage);
    const isPlain =
      /^(?:$|[;:—(,]|so\b|because\b)/.test(cursor.rest) &&
      !/\b(?:never|not|don't|avoid|ask before)\b[^;—]*$/i.test(head) &&
      !readCondition(head, passage.sentences.slice(0, at), ban, passage) &&
      !readExceptions([cursor.rest, ...passage.sentences.slice(at + 1)], ban, passage);
    const checks = isPlain ? checksFromBan(ban, setting) : [];
    return checks.map((check) =>
      check instanceof Unchecked ? check : { ...check, title: implied.title ?? check.title },
    );
  });
}
