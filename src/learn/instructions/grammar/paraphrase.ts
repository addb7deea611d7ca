import { re } from './pattern.js';

const START = re`(?<=^|[;:—,(] ?)`;
const NEVER = re`never|do not|don't|must not`;
const INSTALLING = re`(?:install|add|manage) (?:\w+ )?(?:packages|dependencies|deps|anything)(?: directly)?`;
const SILENCING = re`(?:suppress|silenc|disabl|hid|kill|work around|ignor)(?:e|ing)?`;

/** Other ways of saying what the grammar knows, applied in order to each sentence. */
const PARAPHRASES: [RegExp, string][] = [
  [re`${START}(?:stay out of|keep out of|hands off) `, 'never edit '],
  [re`(?<=[;:—,] ?)hands off$`, 'never edit it'],
  [
    re`^(?:all )?(?:everything|anything|(?:files|code)) (?:in|under|matching|named|ending (?:in|with)) (?=§ (?:is|are) )`,
    '',
  ],
  [re`${START}keep (§[^;—]{0,40}?) out of (?:version control|the repo(?:sitory)?)\b`, 'never commit $1'],
  [re`${START}keep (§[^;—]{0,40}?) out of `, 'no $1 in '],
  [re`^remove (?:all |any )?(§[^;—]{0,40}?) before (?:committing|merging|you commit)$`, 'avoid $1'],
  [re`\b(?:has|have) no place (in [^;—]+|here)`, 'is forbidden $1'],
  [re`(?<=§ )(?:is|are) no longer (?:used|allowed)(?= ?$| ?[;—(]| here)`, 'is discouraged'],
  [
    re`(?<=§ )(?:is|are) (?:for (?:humans|maintainers) only|humans?[- ]only|reserved for (?:humans|maintainers))`,
    'is forbidden',
  ],
  [re`(?<=\b(?:raw|bare|direct|plain) §(?: calls)? )(?:is|are) off[- ]limits`, 'is forbidden'],
  [re`^it(?:'s| is) (§) (?:here|in this \w+), not `, 'use $1, not '],
  [re`${START}leave (§[^;—]{0,60}?) (?:alone|untouched|as is)\b`, 'never edit $1'],
  [re`${START}treat (.{1,60}?) as (?:read-only|immutable|frozen)`, '$1 is read-only'],
  [re`\b(is|are) (?:immutable|frozen)(?: once \w+)?(?= ?$| ?[;—(])`, '$1 read-only'],
  [re`\b(is|are) never (?:ok|okay|acceptable)\b`, '$1 forbidden'],
  [re`\bnever, ever\b`, 'never'],
  [re`(?<=§ )(?:must|should) (?:not|never) appear\b`, 'is forbidden'],
  [re`\b(${NEVER}) (?:kill|silence|suppress) [\w -]{1,30} \((§(?:, §)*)\)`, '$1 use $2'],
  [re`^(?:all|every) (§) (?:calls?|commands?|runs?) (?:needs?|requires?|must have) (§)`, 'always pass $2 to $1'],
  [re`^sign[- ]off (?:on )?(?:every|each|all|your) commits?`, 'always sign off commits'],
  [re`^(§): never$`, 'never use $1'],
  [re`^(§)(?: \w+)? (?:is|are) [^;—]{1,60}? and (?:must|should) (?:not|never) be `, '$1 must never be '],
  [re`${START}(?:this|the) (?:project|repo(?:sitory)?|codebase) (?:does not|doesn't|no longer) uses? `, 'avoid using '],
  [re`${START}it(?:'s| is) (?:strictly )?(?:forbidden|prohibited|not allowed) to `, 'never '],
  [re`^(?:bad|wrong|incorrect): `, 'avoid: '],
  [re`${START}no new files (?:in|under) `, 'never create files in '],
  [re`\b(${NEVER}) ${INSTALLING} (?:with|using|via|through) (?=§)`, '$1 run '],
  [re`\b(${NEVER}|avoid) ${SILENCING} [\w -]{0,30}? (?:with|using|via|by (?:adding|using)) (?=§)`, '$1 use '],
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
