// Writes Claude Code transcripts with the keys in the order that the client writes them.
import fs from 'node:fs';
import path from 'node:path';
import { daysAgo } from './repo.js';

export const REFUSAL = "The user doesn't want to proceed with this tool use. The tool use was rejected.";
export const OPENING = [{ user: 'Build the invoice page.' }, { say: 'Done, the page works now.' }];
export const COMPLAINT = "That's wrong, the page still crashes when I open it.";

export function put(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A step is `{user}`, `{say}`, `{bash}`, `{edit}`, `{tool, input}` or `{record}`; `error` fails a call, and `days` dates it. */
export function recordsOf(id, steps, { cwd, days = 1 }) {
  let count = 0;
  return steps.flatMap((step) => {
    const line = (type, content, extra) => ({
      parentUuid: count > 0 ? `${id}-${count}` : null,
      isSidechain: false,
      type,
      message: { role: type, content },
      uuid: `${id}-${++count}`,
      timestamp: daysAgo((step.days ?? days) - count / 10_000),
      cwd,
      sessionId: id,
      gitBranch: 'main',
      ...extra,
    });
    if (step.record) return step.record;
    if (step.user) return line('user', step.user, step.extra);
    if (step.say) return line('assistant', [{ type: 'text', text: step.say }], step.extra);
    const edit = step.edit && { file_path: `${cwd}/${step.edit}`, old_string: 'a', new_string: 'b' };
    const call = { type: 'tool_use', id: `call-${count}`, name: step.tool ?? (edit ? 'Edit' : 'Bash') };
    const result = { tool_use_id: call.id, type: 'tool_result', content: step.error ?? step.output ?? 'ok' };
    const beside = step.beside ? [{ type: 'text', text: step.beside }] : [];
    return [
      line('assistant', [{ ...call, input: step.input ?? edit ?? { command: step.bash } }]),
      line('user', [{ ...result, is_error: Boolean(step.error) }, ...beside], step.extra),
    ];
  });
}

export function converse(repo, id, steps, { cwd = repo.root, days = 1 } = {}) {
  const folder = path.join(repo.home, '.claude/projects', cwd.replace(/[^A-Za-z0-9]/g, '-'));
  return put(path.join(folder, `${id}.jsonl`), jsonLines(recordsOf(id, steps, { cwd, days })));
}
