// Instructions that say what to do, and so rule out something that they never name.
import type { Ban } from '../grammar/bans.js';
import { readCondition } from '../grammar/bans.js';
import { termsIn } from '../grammar/passage.js';
import { Cursor, re } from '../grammar/pattern.js';
import { noQualifiers, takeQualifiers } from '../grammar/qualifiers.js';
import type { Target } from '../grammar/targets.js';
import { type CheckOrReason, Unchecked } from '../rule.js';
import { commandWords, isCommand, isFlag } from '../terms.js';
import { PACKAGE_MANAGERS, WRAPPERS } from '../vocabulary.js';
import { shell } from './examples.js';
import { checksFromBan } from './from-ban.js';
import type { PlacedInstruction } from './scope.js';

type Implied = Partial<Ban> & { targets: Target[]; title?: string; good?: string };
type Reader = (terms: string[], sentence: string) => Implied | undefined;

const START = re`(?<=^|[:;—,✓] ?|\b(?:we|must|should|please) )`;
const INSTALLS: Record<string, string[]> = {
  npm: ['npm install', 'npm ci', 'npm uninstall'],
  yarn: ['yarn install', 'yarn add', 'yarn remove'],
  pnpm: ['pnpm install', 'pnpm add', 'pnpm remove'],
  bun: ['bun install', 'bun add', 'bun remove'],
  pip: ['pip install'],
  poetry: ['poetry add', 'poetry install'],
  uv: ['uv add'],
  pipenv: ['pipenv install'],
};

function running(commands: readonly string[]): Target[] {
  return commands.map((term) => ({ verbs: ['run'], term, noun: '' }));
}

const otherManagers: Reader = ([chosen = ''], sentence) => {
  const family = PACKAGE_MANAGERS.find((managers) => managers.includes(chosen));
  // pip is what the others are built on, and is used inside conda.
  if (!family || chosen === 'pip' || chosen === 'conda') return undefined;
  const targets = running(family.flatMap((manager) => (manager === chosen ? [] : (INSTALLS[manager] ?? []))));
  return {
    targets,
    title: `Manage packages with \`${chosen}\``,
    good: INSTALLS[chosen]?.[0],
    firm: /\b(?:always|only|exclusively|must)\b/i.test(sentence),
  };
};

const requiredFlag: Reader = (terms) => {
  const [command] = terms.filter((term) => isCommand(term, true));
  const flags = terms.filter(isFlag);
  return command && flags.length === 1 ? { targets: running([command]), without: flags } : undefined;
};

const requiredInCommand: Reader = ([term = '']) => {
  const { words } = commandWords(term);
  const isWhole =
    isCommand(term) &&
    words.length === 3 &&
    isFlag(words[2] ?? '') &&
    /^(?:git (?:commit|pull|merge)|\w+ install)/.test(term);
  return isWhole ? { targets: running([words.slice(0, 2).join(' ')]), without: words.slice(2) } : undefined;
};

const requiredWrapper: Reader = (terms) => {
  const wrapper = Object.keys(WRAPPERS).find((name) =>
    terms.some((term) => commandWords(term).words.join(' ') === name),
  );
  const named = terms.filter(
    (term) => wrapper && !term.startsWith(wrapper) && isCommand(term) && !/^python/.test(term),
  );
  return wrapper
    ? { targets: running(named.length > 0 ? named : (WRAPPERS[wrapper] ?? [])), without: [wrapper] }
    : undefined;
};

function flagged(command: string, flag: string): Reader {
  return () => ({ targets: running([command]), without: [flag] });
}

function idiom(phrase: string): Reader {
  return () => ({ targets: [{ verbs: [], phrase, noun: '' }] });
}

const ALWAYS_USE = re`${START}(?:(?:always|only) )?(?:use|prefer)(?: only)?`;
const ALWAYS_RUN = re`${START}(?:always (?:run|use|invoke)|run (?:all|every\w*)|prefix)\b`;
const FOR_PACKAGES = re` (?:as|for) (?:the |our |all |your )?(?:\w+ )?(?:package|dependenc|install|everything)[\w ]*`;
const REQUIREMENTS: [RegExp, Reader][] = [
  [re`${START}(?:(?:always|only) )?use(?: only)? §(?: exclusively)?${FOR_PACKAGES}?`, otherManagers],
  [
    re`
      \bpackage manager(?: is|:| —) §
      |§ (?:is|as) (?:the|our) (?:only )?package manager
      |\b(?:project|repo(?:sitory)?) uses §(?: workspaces| exclusively)?
      |^§ only`,
    otherManagers,
  ],
  [
    re`${START}always (?:pass|use|add|include) (?:the )?§(?: flag)? (?:to|with|on|for|when (?:running|using|calling)) §`,
    requiredFlag,
  ],
  [
    re`
      ${START}always (?:run|use|call|invoke) § with (?:the )?§(?: flag)?
      |§ (?:must|should) (?:always )?(?:be (?:run|called) with|use|include|have) (?:the )?§(?: flag)?`,
    requiredFlag,
  ],
  [re`${START}always (?:use|commit with) §`, requiredInCommand],
  [
    re`
      ${ALWAYS_RUN}[\w§ /,]{0,50}?§(?: (?:for|to run) [\w§ ]{1,40})?(?= ?$| ?[,;—(])
      |\ball [\w§ ]{1,30} (?:must|should) (?:be (?:run|prefixed) (?:with|via|through)|go through|use) §`,
    requiredWrapper,
  ],
  [
    re`\bcommits must be signed[- ]off|${START}always sign[- ]off (?:on )?(?:your |all )?commits`,
    flagged('git commit', '--signoff'),
  ],
  [
    re`${START}(?:always )?(?:open|create) (?:all )?(?:prs|pull requests) as drafts?`,
    flagged('gh pr create', '--draft'),
  ],
  [re`${ALWAYS_USE} named exports|\bnamed exports only`, idiom('default exports')],
  [re`${ALWAYS_USE} absolute imports|\babsolute imports only`, idiom('relative imports')],
  [re`${ALWAYS_USE} (?:es ?modules|esm)|${START}(?:es ?modules|esm)[- ]only`, idiom('CommonJS')],
  [re`${ALWAYS_USE} function(?:al)? components|\bfunction(?:al)? components only`, idiom('class components')],
  [
    re`\bimports (?:must |should |always )?(?:go|be|belong|stay) at the top(?: of (?:the|each) (?:file|module))?`,
    idiom('inline imports'),
  ],
];

export function findRequirements(sentence: string, setting: PlacedInstruction): CheckOrReason[] {
  const { passage } = setting;
  return REQUIREMENTS.flatMap(([pattern, read]) => {
    const match = pattern.exec(sentence);
    const implied = match && read(termsIn(match[0], passage), sentence);
    if (!match || !implied) return [];
    const ban: Ban = { ...noQualifiers(), firm: !/\bprefer/i.test(match[0]), ...implied };
    const cursor = new Cursor(sentence.slice(match.index + match[0].length).trimStart());
    takeQualifiers(cursor, ban, { passage });
    const head = sentence.slice(0, match.index);
    const isNarrowed =
      !/^(?:$|[;:—(,]|so\b|because\b)/.test(cursor.rest) || /\b(?:except|unless|or §)/i.test(cursor.rest);
    const isNegated = /\b(?:never|not|don't|avoid|ask before)\b[^;—]*$/i.test(head);
    if (isNarrowed || isNegated || readCondition(head, ban, { passage })) return [];
    const { title, good } = implied;
    return checksFromBan(ban, setting).map((check) =>
      title && !(check instanceof Unchecked) ? { ...check, title, good: good ? [shell(good)] : check.good } : check,
    );
  });
}
