// Triggers that can never fire, as far as the scar alone shows.
import { messageOf } from '../errors.js';
import type { CommandMatcher, Content, Scar, ToolMatcher, Trigger, TriggerOf } from '../scar/types.js';
import { extensionsOf, LANGUAGE_NAMES, languageOf } from '../syntax/languages/index.js';
import { whyImpossible } from '../syntax/regex/impossible.js';
import type { Pattern } from '../syntax/regex/pattern.js';
import { hasFlag, matchesRun } from '../syntax/shell/match.js';
import { tryParseShell } from '../syntax/shell/parse.js';
import { doubtsAbout } from '../syntax/tree/mistakes.js';
import { isScarData } from './coverage.js';
import { describeGlobs } from './describe.js';
import { conditionsFor, triggerKind } from './kinds.js';

type Fault = string | undefined | false;

/** The names under which authors know the tools that reach scars as commands and files, and never as `tool` calls. */
const OWN_TRIGGER: Record<string, string> = {
  bash: 'command',
  shell: 'command',
  edit: 'file',
  multiedit: 'file',
  write: 'file',
  read: 'file',
};
/** What a regex has and the words of a command do not. */
const REGEX_SIGNS = /^\^|\\[bsdw](?![a-z])|\w\.[*+]$|\w\|\w|\(\?/;

const FAULTS: { [Kind in Trigger['kind']]: (trigger: TriggerOf<Kind>, scar: Scar) => Fault } = {
  text: contentFault,
  code: contentFault,
  removed: ({ content }, scar) => contentFault(content, scar),
  keywords: () => undefined,
  file: ({ actions, minLines }) =>
    minLines !== undefined &&
    !actions.some((action) => action === 'create' || action === 'edit') &&
    '`min_lines` counts written lines. Remove it, or add `create` or `edit`.',
  command: ({ matcher }) => commandFault(matcher),
  message: ({ pattern, required }) => !required && regexFault(pattern),
  tool: toolFault,
  prompt: ({ pattern }, { when }) =>
    when === 'stop' ? 'A prompt is judged only when it is typed. Remove `when: stop`.' : regexFault(pattern),
  reply: ({ pattern }) => regexFault(pattern),
  claims: () => undefined,
  piped: (_, { when }) => when === 'stop' && 'A run is judged only when it ends. Remove `when: stop`.',
  script: () => undefined,
};

/** A line for each trigger that can never fire, with what to change. */
export function deadTriggers(scar: Scar): string[] {
  const lines = scar.triggers.flatMap((trigger) => {
    const fault =
      FAULTS[trigger.kind](trigger as never, scar) || pathsFault(trigger, scar) || conditionFault(trigger, scar);
    return fault ? `It can never fire on ${triggerKind(trigger.kind).describe(trigger)}. ${fault}` : [];
  });
  return [...new Set(lines)];
}

function regexFault(pattern: Pattern | undefined): Fault {
  return pattern && whyImpossible(pattern);
}

function contentFault(content: Content, scar: Scar): Fault {
  if (content.kind === 'text') return regexFault(content.pattern);
  const { query } = content;
  // A doubt about one alternative or one exclusion leaves the rule alive.
  const certain = (query.languages ?? scar.languages).map((language) =>
    doubtsAbout({ ...query, rule: { pattern: query.rule.pattern }, constraints: {}, utils: {} }, language).find(
      ({ isCertain }) => isCertain,
    ),
  );
  return certain.every(Boolean) && certain[0]?.advice;
}

function commandFault(matcher: CommandMatcher): Fault {
  const faults = matcher.run.map((run) => runFault(run, matcher));
  const { flags, withoutFlags = [] } = matcher;
  return (
    regexFault(matcher.line ?? matcher.args) ||
    faults.find(Boolean) ||
    (flags?.every((flag) => withoutFlags.includes(flag)) && 'Each of `flags` is in `without_flags` too. Remove one.')
  );
}

/** The words of `run` are tried as a command line of their own. */
function runFault(run: readonly string[], { withoutFlags = [] }: CommandMatcher): Fault {
  const sign = run.find((word) => REGEX_SIGNS.test(word));
  if (sign)
    return `\`run\` takes plain words, and \`${sign}\` is a regex. List the commands, and put a regex in \`args\`.`;
  const line = run.map((word) => (/[\s()']/.test(word) ? JSON.stringify(word) : word)).join(' ');
  const invocation = tryParseShell(line, '/')?.invocations.find((one) => matchesRun(run, one));
  if (!invocation && /^\w+=/.test(line)) return 'A variable is no part of `run`. Put it in `env`.';
  if (!invocation && /[<>&]/.test(line))
    return 'A redirect or `&` is no part of `run`. Use `file` for what is written, and `background: true` for `&`.';
  const flag = invocation && withoutFlags.find((one) => hasFlag(invocation, one));
  return flag && `\`run\` has ${flag}, which \`without_flags\` rules out. Remove one of the two.`;
}

function toolFault({ name, input }: ToolMatcher): Fault {
  const names =
    typeof name === 'object'
      ? name.source
          .replace(/\(\?:|[\^$()]/g, '')
          .toLowerCase()
          .split('|')
      : [''];
  const triggers = new Set(names.map((one) => (Object.hasOwn(OWN_TRIGGER, one) ? OWN_TRIGGER[one] : undefined)));
  if (triggers.has(undefined)) return regexFault(input);
  return `Such calls are judged as commands and files. Use \`${[...triggers].join('` and `')}\`.`;
}

function pathsFault(trigger: Trigger, { paths, languages }: Scar): Fault {
  const { inCommits, about } = triggerKind(trigger.kind);
  const included = paths?.patterns.filter((glob) => !glob.startsWith('!')) ?? [];
  if (!paths || inCommits !== 'files' || included.length === 0 || paths.rules[0]?.negated) return undefined;
  if (about === 'content' && included.every((glob) => isScarData(`${glob}/`)))
    return "The content of scars' own files is never judged. Name other `paths`.";
  // Only a known extension is sure to be one: `app.v2` may be a folder.
  const isForeign = (glob: string): boolean =>
    /\*[^/]*$/.test(glob) && languageOf(glob, LANGUAGE_NAMES) !== undefined && !languageOf(glob, languages);
  return (
    languages.length > 0 &&
    included.every(isForeign) &&
    `No file of \`paths\` (${describeGlobs(paths)}) ends as its \`language\` does ` +
      `(.${languages.flatMap(extensionsOf).join(', .')}). Change one of the two.`
  );
}

function conditionFault(trigger: Trigger, scar: Scar): Fault {
  try {
    const [wanted, excepted] = [conditionsFor(trigger, scar, 'if'), conditionsFor(trigger, scar, 'unless')];
    const both = wanted.find((one) => excepted.some((other) => JSON.stringify(one) === JSON.stringify(other)));
    return both && `The same \`${both.kind}\` stands under \`if\` and \`unless\`. Remove one.`;
  } catch (error) {
    return messageOf(error);
  }
}
