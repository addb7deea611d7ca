// Blocks of shell commands: those marked right and wrong, and those that a lead-in makes into a rule.
import type { Code } from 'mdast';
import { completeItem } from '../grammar/lead-in.js';
import { re } from '../grammar/pattern.js';
import { isCommand } from '../terms.js';
import type { Line } from './statements.js';

const SHELL = /^(?:|sh|bash|zsh|shell|console)$/i;
const WRONG = re`
  ^(?:(?:❌|🚫|✗) ?)?(?:bad|wrong|incorrect|never|don'?t|do not|avoid|forbidden)(?: (?:do|use|run|this))*(?: *$| *[-:—(!.])
  |^(?:❌|🚫|✗)(?! ?(?:if|when))`;
const RIGHT = /^(?:[✅✓]|(?:good|right|correct|do|always|use|instead)\b)/iu;
/** More right commands would crowd the message. */
const MOST_ADVISED = 4;

interface Shown extends Line {
  verdict: 'wrong' | 'right' | undefined;
}

export function fenceStatements(code: Code, leadIn: string): Line[] {
  if (!SHELL.test(code.lang ?? '')) return [];
  const shown = commandsIn(code, verdictOf(leadIn));
  const right = shown
    .filter(({ verdict }) => verdict === 'right')
    .slice(0, MOST_ADVISED)
    .map(({ text }) => `\`${text}\``);
  return shown.flatMap(({ text, line, verdict }) => {
    if (verdict === 'right') return [];
    const advice = right.map((command) => `; use ${command}`).join('');
    if (verdict === 'wrong') return [{ text: `Never run \`${text}\`${advice}`, line }];
    const completed = completeItem(`\`${text}\``, leadIn);
    return completed.startsWith('`') ? [] : [{ text: completed, line }];
  });
}

function verdictOf(label: string): Shown['verdict'] {
  if (WRONG.test(label)) return 'wrong';
  return RIGHT.test(label) && !/\bbefore\b/i.test(label) ? 'right' : undefined;
}

function commandsIn(code: Code, initial: Shown['verdict']): Shown[] {
  let standing = initial;
  const shown: Shown[] = [];
  for (const [offset, written] of code.value.split('\n').entries()) {
    const [command = '', comment = ''] = written
      .replace(/^\s*\$ /, '')
      .split(/(?:^|\s)#+ *(.*)/)
      .map((part) => part.trim());
    if (command === '') standing = comment ? (verdictOf(comment) ?? initial) : initial;
    else if (
      isCommand(command, Boolean(code.lang)) &&
      !/[`\\]/.test(command) &&
      !/\b(?:if|optional|only|or)\b/i.test(comment)
    ) {
      shown.push({
        text: command,
        line: (code.position?.start.line ?? 0) + offset + 1,
        verdict: verdictOf(comment) ?? standing,
      });
    }
  }
  return shown;
}
