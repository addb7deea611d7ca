// Turns a rule's conditions into a scar's trigger and conditions. What has no counterpart throws a `ScarsError`.
import { checksOf } from '../../engine/runs/checks.js';
import { ScarsError } from '../../errors.js';
import type { ConditionSpec, FrontMatter } from '../../scar/schema.js';
import { anyOf } from '../../syntax/regex/word-list.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import { escapeRegex } from '../../syntax/text.js';
import { EACH_LINE, regexOf, regexOfAll, type Test, toTest, WHOLE_TEXT } from './regexes.js';
import type { HookifyRule, RuleCondition } from './rule.js';

interface Translated {
  check: FrontMatter;
  differences: string[];
}

const FILE_FIELDS = /^(?:file_path|content|new_text|new_string|old_text|old_string)$/;
const FILE_TOOLS = /^(?:Read|Write|Edit|MultiEdit)$/;
/** What a lone `pattern` is about, by event. */
const USUAL_FIELDS = new Map([
  ['bash', 'command'],
  ['file', 'new_text'],
  ['all', 'content'],
  ['prompt', 'user_prompt'],
  ['stop', 'reply'],
]);
const SYSTEM_FOLDERS = ['etc', 'usr', 'var', 'opt', 'tmp', 'home', 'root', 'Users', 'System'];
/** The text of a regex that is anchored at a system folder, the home folder or a drive. */
const ABSOLUTE = new RegExp(String.raw`^\^(?:\\?/${anyOf(SYSTEM_FOLDERS)}\b|~|[A-Z]:)`);
const NEVER_FIRED = 'hookify never fires a lone pattern on this event; the scar does.';

export function translate(rule: HookifyRule): Translated {
  const usual = USUAL_FIELDS.get(rule.event);
  if (!usual) throw new ScarsError(`hookify has no event "${rule.event}".`, 'Use bash, file, stop, prompt or all.');
  const lone = rule.conditions.length === 0;
  if (lone && !rule.pattern) throw new ScarsError('It has neither a pattern nor conditions, so it never fired.');
  const conditions = lone ? [{ field: usual, operator: 'regex_match', pattern: rule.pattern ?? '' }] : rule.conditions;
  const reads = (event: string, fields: RegExp): boolean =>
    [event, 'all'].includes(rule.event) && conditions.every(({ field }) => fields.test(field));
  if (rule.tools.some((tool) => tool !== 'Bash' && !FILE_TOOLS.test(tool))) return onTools(rule.tools, conditions);
  if (reads('bash', /^command$/)) return onText(conditions, (line) => ({ command: { line } }));
  if (reads('file', FILE_FIELDS)) return onFiles(rule, conditions);
  if (reads('prompt', /^(?:user_)?prompt$/)) return onText(conditions, (prompt) => ({ prompt }), lone);
  if (lone) return onText(conditions, (reply) => ({ reply }), lone);
  if (reads('stop', /^transcript$/)) return onTranscript(conditions);
  const fields = [...new Set(conditions.map(({ field }) => `"${field}"`))].join(' with ');
  throw new ScarsError(`No scar can test ${fields} on the event "${rule.event}".`);
}

function onText(
  conditions: readonly RuleCondition[],
  triggerOf: (regex: string) => FrontMatter['match'],
  wasDead = false,
): Translated {
  const tests = conditions.map((condition) => toTest(condition, WHOLE_TEXT));
  const isMixed = new Set(tests.map((test) => test.ignoresCase)).size > 1;
  return {
    check: { match: triggerOf(regexOfAll(tests)) },
    differences: [
      ...(wasDead ? [NEVER_FIRED] : []),
      ...(isMixed ? ['All of its conditions now ignore letter case.'] : []),
    ],
  };
}

function onFiles({ event, tools }: HookifyRule, conditions: readonly RuleCondition[]): Translated {
  const on = (fields: RegExp): RuleCondition[] => conditions.filter(({ field }) => fields.test(field));
  const testsOn = (fields: RegExp): Test[] => on(fields).map((condition) => toTest(condition, EACH_LINE));
  const [paths, written, replaced] = [on(/^file_path$/).map(pathTest), testsOn(/^(?:content|new_)/), testsOn(/^old_/)];
  const [removed] = replaced;
  if (replaced.length > 1 || removed?.negated)
    throw new ScarsError('A scar can test the replaced text for one pattern only, and not for its absence.');
  const added = removed ? undefined : written.find((test) => !test.negated);
  // `removed` already requires that the new text lacks the pattern, so a condition that says so is dropped.
  const further = written.filter((test) => test !== added && !(test.negated && test.source === removed?.source));
  const conditionsThat = (negated: boolean): ConditionSpec[] => [
    ...paths.filter((test) => test.negated === negated).map((test) => ({ path: regexOf(test) })),
    ...further.filter((test) => test.negated === negated).map((test) => ({ contains: regexOf(test) })),
  ];
  const reads = written.length === 0 && (tools.includes('Read') || (event === 'all' && tools.length === 0));
  const writes = tools.length === 0 || tools.some((tool) => tool !== 'Read');
  const file = [...(writes ? (['create', 'edit'] as const) : []), ...(reads ? (['read'] as const) : [])];
  const content = removed ? { removed: { text: regexOf(removed) } } : added && { text: regexOf(added) };
  const [required, forbidden] = [conditionsThat(false), conditionsThat(true)];
  return {
    check: {
      ...(content ? { match: content } : { agent_only: true, match: { file } }),
      ...(required.length > 0 && { if: required }),
      ...(forbidden.length > 0 && { unless: forbidden }),
    },
    differences: [
      ...(removed ? ['It fires when a match is taken out, and not when an edit only passes over one.'] : []),
      ...(further.length > 0 ? ['Its "contains" reads the whole file, where hookify read only the edit.'] : []),
    ],
  };
}

/** hookify saw absolute paths, and a scar guards only its own project. */
function pathTest(condition: RuleCondition): Test {
  const test = toTest(condition, EACH_LINE);
  if (!test.negated && ABSOLUTE.test(test.source))
    throw new ScarsError(
      `It names an absolute path (${condition.pattern}), and a scar sees paths from the project's root.`,
    );
  return test;
}

function onTranscript(conditions: readonly RuleCondition[]): Translated {
  const wanted = conditions.map(({ pattern }) => pattern.split('|').map((command) => command.trim()));
  const isCheck = (command: string): boolean => {
    const [first] = tryParseShell(command, '/')?.invocations ?? [];
    return /^(?!tests?\b)[a-z.][\w ./:-]*$/.test(command) && first !== undefined && checksOf(first).length > 0;
  };
  if (conditions.some(({ operator }) => operator !== 'not_contains') || !wanted.flat().every(isCheck))
    throw new ScarsError(
      'A scar cannot search the transcript.',
      'For a command that must have run, use "unless: ran".',
    );
  return {
    check: { match: { reply: '\\S' }, unless: { ran: { command: { run: wanted.flat() } } } },
    differences: ['One of the commands must have passed since the last edit; for hookify a mention was enough.'],
  };
}

function onTools(tools: readonly string[], conditions: readonly RuleCondition[]): Translated {
  if (tools.some((tool) => tool === 'Bash' || FILE_TOOLS.test(tool)))
    throw new ScarsError('Its tool_matcher mixes shell or file tools with others.', 'Split it into two rules.');
  const tests = conditions.map((condition) => toTest(condition, ['(?<![^\\s"])', '(?![^\\s"])']));
  return {
    check: { match: { tool: { name: `^(?:${tools.map(escapeRegex).join('|')})$`, input: regexOfAll(tests) } } },
    differences: ["Its patterns search all of the tool's input, where hookify read one field."],
  };
}
