import type { Ban } from '../grammar/bans.js';
import { readExceptions } from '../grammar/context.js';
import { termsIn } from '../grammar/passage.js';
import { re } from '../grammar/pattern.js';
import { noQualifiers } from '../grammar/qualifiers.js';
import { names } from '../lists.js';
import { type Check, Unchecked } from '../rule.js';
import { PACKAGE_MANAGERS } from '../vocabulary.js';
import { commandCheck } from './commands.js';
import type { PlacedInstruction } from './scope.js';

const FOR_PACKAGES = re` (?:as|for) (?:the |our |all )?(?:\w+ )?(?:package|dependenc|install|everything)[\w ]*`;
const USE = re`(?:please |we )?(?:always |only )?use(?: only)? §(?: exclusively| here)?${FOR_PACKAGES}?`;
const IS_MANAGER = re`package manager(?: is|:| —) §(?: only)?|§ is (?:the|our) (?:only )?package manager`;
const CHOICE = re`^(?:[\w ]+: |no, )?(?:${USE}|${IS_MANAGER})(?=$| ?[;:—(,])`;

/** "Use pnpm" rules out installing with its rivals, which it never names. */
export function findPackageManager(setting: PlacedInstruction): (Check | Unchecked)[] {
  const { passage } = setting;
  const [first = '', ...later] = passage.sentences;
  const choice = CHOICE.exec(first)?.[0] ?? '';
  const [chosen = ''] = termsIn(choice, passage);
  const rivals = PACKAGE_MANAGERS.find((managers) => managers.includes(chosen))?.filter((name) => name !== chosen);
  // pip is what the others are built on, and is used inside conda.
  if (!rivals || ['pip', 'conda'].includes(chosen) || passage.terms.some((term) => rivals.includes(term))) return [];
  const firm = /\b(?:always|only|exclusively|must)\b/i.test(first);
  const ban: Ban = { ...noQualifiers(), targets: [], firm, isOutright: true };
  if (readExceptions([first.slice(choice.length), ...later], ban, passage)) return [];
  const installs = names('installs').filter((command) => rivals.some((name) => command.startsWith(`${name} `)));
  const check = commandCheck(installs, ban, setting);
  return [check instanceof Unchecked ? check : { ...check, title: `Manage packages with \`${chosen}\``, firm }];
}
