import { re } from './pattern.js';

const START = re`(?<=^|[;:—,(] ?)`;
const NEVER = re`never|do not|don't|must not`;

/** Other ways of saying what the grammar knows, applied in order to each sentence. */
const PARAPHRASES: [RegExp, string][] = [
  [re`${START}(?:stay out of|keep out of|hands off) `, 'never edit '],
  [re`${START}leave (§[^;—]{0,60}?) (?:alone|untouched|as is)\b`, 'never edit $1'],
  [re`${START}treat (.{1,60}?) as (?:read-only|immutable|frozen)`, '$1 is read-only'],
  [re`\b(is|are) (?:immutable|frozen)(?: once \w+)?(?= ?$| ?[;—(])`, '$1 read-only'],
  [re`\b(is|are) never (?:ok|okay|acceptable)\b`, '$1 forbidden'],
  [re`^(§): never$`, 'never use $1'],
  [re`^(§)(?: \w+)? (?:is|are) [^;—]{1,50}? and (?:must|should) (?:not|never) be `, '$1 must never be '],
  [re`${START}(?:this|the) (?:project|repo(?:sitory)?|codebase) (?:does not|doesn't|no longer) uses? `, 'avoid using '],
  [re`${START}it(?:'s| is) (?:strictly )?(?:forbidden|prohibited|not allowed) to `, 'never '],
  [re`^(?:bad|wrong|incorrect): `, 'avoid: '],
  [re`${START}no new files (?:in|under) `, 'never create files in '],
  [
    re`\b(${NEVER}) (?:install|add|manage) (?:\w+ )?(?:packages|dependencies|deps|anything)(?: directly)? (?:with|using|via|through) (?=§)`,
    '$1 run ',
  ],
  [
    re`\b(${NEVER}|avoid) (?:suppress|silenc|disabl|hid|kill|work around|ignor)(?:e|ing)? [\w -]{0,30}? (?:with|using|via|by (?:adding|using)) (?=§)`,
    '$1 use ',
  ],
  [re`(\b(?:import|comes?|get|read)\b[^;]{0,80}\b(?:never|not)) (?:directly )?from (?=§)`, '$1 '],
  [re`^(?:always )?replace (§) with (§)(?= ?$| ?[;—(,])`, 'prefer $2 over $1'],
  [re`^(§) is (?:deprecated|obsolete|broken)(?: here)?(?= ?[;:—,] ?(?:use|run|call|prefer) §)`, 'avoid $1'],
  [
    re`^(?:commit messages?|commits) (?:must|should) (?:not|never) (?:mention|include|contain|have) ([^;—]+)`,
    'never include $1 in commit messages',
  ],
  [re`^only (§) (?:may|can|should|is allowed to) (import|use|call|read) (?:from )?(§)`, 'never $2 $3 outside $1'],
  [re`${START}(?:zero|no) tolerance for `, 'no '],
  [re`^(prefer [^;—]{0,30}§) to (?=§)`, '$1 over '],
  [re`^(§) (?:branch )?is protected\W+(${NEVER}) (push|commit)(?: directly)? to it`, '$2 $3 to $1'],
  [re`^when (?:running|using) (§), always (?:pass|use|add) (§)`, 'always pass $2 to $1'],
  [re`^(?:auto-)?generated(?: files| code)?: (?=§)`, ''],
  [re`^(before (?:committing|pushing)): (?=§)`, '$1, run '],
];

export function paraphrase(sentence: string): string {
  return PARAPHRASES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), sentence);
}
