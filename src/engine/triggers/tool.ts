import type { ToolMatcher, TriggerOf } from '../../scar/types.js';
import { firstMatch, testPattern } from '../../syntax/regex/pattern.js';
import { describePattern } from '../describe.js';
import type { ToolEvent } from '../events.js';
import type { Hit, Scope, TriggerKind } from '../scope.js';

export const toolTrigger: TriggerKind<TriggerOf<'tool'>> = {
  events: ['tool'],
  about: 'call',
  side: undefined,
  inCommits: undefined,
  needs: [],
  describe: (tool) => `a call of ${describeTool(tool)}`,
  contentOf: () => undefined,
  covers: (tool, { event }) => event.kind === 'tool' && hasName(tool, event),
  find: (tool, scope) => (scope.event.kind === 'tool' ? findInCall(tool, scope.event, scope.note) : []),
};

export function hasName({ name }: ToolMatcher, call: ToolEvent): boolean {
  return name === 'subagent' ? call.subagent === true : name === undefined || testPattern(name, call.name);
}

export function findInCall({ input, without }: ToolMatcher, call: ToolEvent, note?: Scope['note']): Hit[] {
  if (without && testPattern(without, call.input)) {
    note?.(`The call's input matches \`without\` (${describePattern(without)}).`);
    return [];
  }
  if (!input) return [{ code: call.name }];
  const match = firstMatch(input, call.input);
  if (!match) note?.(`The call's input does not match \`input\` (${describePattern(input)}).`);
  return match ? [{ code: `${call.name}: ${match.text}`, values: match.groups }] : [];
}

export function describeTool({ name, input }: ToolMatcher): string {
  const tool = name === 'subagent' ? 'a subagent' : name ? `the tool ${describePattern(name)}` : 'any tool';
  return input ? `${tool} with ${describePattern(input)} in its input` : tool;
}
