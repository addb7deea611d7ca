// Claude Code transcripts in the proportions of real ones: a session is about 1 MB, 300 lines and 8 prompts,
// and by bytes it is about half tool results, a fifth replies and a sixth progress reports.
import fs from 'node:fs';
import path from 'node:path';

const TURNS = 8;
const CALLS_PER_TURN = 8;
const GLUE = 'the a to of and in it is that for with this we should when'.split(' ');
const OPENINGS = [
  'Add',
  'Please change',
  'Can you check',
  'Now move',
  "No, that's wrong:",
  'It still fails in',
  'Explain',
];
const USAGE = {
  input_tokens: 3,
  cache_read_input_tokens: 51234,
  cache_creation: { ephemeral_5m_input_tokens: 812 },
  output_tokens: 97,
};

let seed = 1;
const random = (below) => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * below);
};
const pick = (items) => items[random(items.length)];
const NOUNS = Array.from({ length: 4000 }, () =>
  Array.from({ length: 3 }, () => pick([...'bcdfglmnprst']) + pick([...'aeiou'])).join(''),
);
const prose = (words) =>
  Array.from({ length: words }, (_, at) => pick(at % 2 ? NOUNS : GLUE) + (at % 14 === 13 ? '.' : '')).join(' ');
const codeLine = (_, at) => `${at}→  const ${pick(NOUNS)} = ${pick(NOUNS)}({ "${pick(NOUNS)}": ${at} });`;
const CODE = Array.from({ length: 20_000 }, codeLine).join('\n');
const code = (chars) => CODE.substr(random(CODE.length - chars), chars);

/** Writes about `megabytes` under `folder`, the same each time but for the dates. Returns the number of prompts. */
export function writeTranscripts(folder, megabytes) {
  seed = 1;
  let sessions = 0;
  for (let bytes = 0; bytes < megabytes * 2 ** 20; sessions++) {
    const cwd = `/code/project${sessions % 12}`;
    const file = path.join(folder, cwd.replaceAll('/', '-'), `session-${sessions}.jsonl`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, session(`session-${sessions}`, cwd));
    bytes += fs.statSync(file).size;
  }
  return sessions * TURNS;
}

function session(sessionId, cwd) {
  const start = Date.now() - (1 + random(25)) * 86_400_000;
  const lines = [];
  const uuid = (at) => `${sessionId}-0000-4000-8000-${at}`;
  const add = (type, body, extra) => {
    const at = lines.length;
    const envelope = {
      parentUuid: uuid(at - 1),
      isSidechain: false,
      userType: 'external',
      cwd,
      sessionId,
      gitBranch: 'main',
    };
    lines.push(
      JSON.stringify({ ...envelope, type, ...body, uuid: uuid(at), timestamp: new Date(start + at * 4000), ...extra }),
    );
  };
  const say = (block) =>
    add('assistant', { message: { model: 'model', role: 'assistant', content: [block], usage: USAGE } });
  for (let turn = 0; turn < TURNS; turn++) {
    add('user', { message: { role: 'user', content: `${pick(OPENINGS)} ${prose(4 + random(50))}` } });
    for (let call = 0; call < CALLS_PER_TURN; call++) {
      const id = `toolu_${lines.length}`;
      const fails = random(28) === 0;
      const output = fails ? `Exit code 1\nerror: ${prose(12)}` : code(random(8000));
      const edit = {
        file_path: `${cwd}/${pick(NOUNS)}.ts`,
        old_string: code(random(1200)),
        new_string: code(random(1800)),
      };
      if (call % 3 === 0) say({ type: 'thinking', thinking: prose(100), signature: 'x'.repeat(900) });
      if (call % 2 === 0) say({ type: 'text', text: prose(25) });
      if (call % 2 === 0) say({ type: 'tool_use', id, name: 'Edit', input: edit });
      else say({ type: 'tool_use', id, name: 'Bash', input: { command: `npm test -- ${pick(NOUNS)}` } });
      for (let report = 0; report <= call % 2; report++)
        add('progress', { data: { type: 'bash_progress', output: code(random(2200)) } });
      const result = { tool_use_id: id, type: 'tool_result', content: output, is_error: fails };
      add(
        'user',
        { message: { role: 'user', content: [result] } },
        { toolUseResult: { stdout: output, interrupted: false } },
      );
    }
    say({ type: 'text', text: `Done. ${prose(150)}` });
  }
  return `${lines.join('\n')}\n`;
}
