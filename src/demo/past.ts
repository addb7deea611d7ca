// Writes the invented past as real commits, and as transcripts in Claude Code's format.
import { DAY_MS } from '../syntax/dates.js';
import { join } from '../syntax/paths.js';
import { commitAll, runGit, type Sandbox, writeFiles } from './sandbox.js';
import { COMMITS, CONVERSATIONS, type PastConversation } from './shop.js';

type Message = [role: 'user' | 'assistant', content: unknown, extra?: object];

const STEP_MS = 20_000;

export function writePast(sandbox: Sandbox): void {
  runGit(sandbox, ['init', '-q']);
  for (const { daysAgo, message, files } of COMMITS) {
    writeFiles(sandbox.cwd, files);
    commitAll(sandbox, message, Date.now() - daysAgo * DAY_MS);
  }
  const folder = join(sandbox.home, '.claude/projects', sandbox.cwd.replace(/[^A-Za-z0-9]/g, '-'));
  for (const [index, conversation] of CONVERSATIONS.entries()) {
    const session = `conversation-${index + 1}`;
    writeFiles(folder, { [`${session}.jsonl`]: transcriptOf(session, conversation, sandbox.cwd) });
  }
}

function transcriptOf(session: string, conversation: PastConversation, cwd: string): string {
  const { daysAgo, request, commands, files, complaint } = conversation;
  const call = (id: string, name: string, input: object, toolUseResult: object): Message[] => [
    ['assistant', [{ type: 'tool_use', id, name, input }]],
    ['user', [{ tool_use_id: id, type: 'tool_result', content: 'ok' }], { toolUseResult }],
  ];
  const messages: Message[] = [
    ['user', request],
    ...commands.flatMap((command) => call(`${session} ${command}`, 'Bash', { command }, {})),
    ...Object.entries(files).flatMap(([path, content]) =>
      call(`${session} ${path}`, 'Write', { file_path: join(cwd, path), content }, { type: 'create' }),
    ),
    ['assistant', [{ type: 'text', text: 'The job is in place.' }]],
    ['user', complaint],
    ['assistant', [{ type: 'text', text: 'I will rebuild the index.' }]],
  ];
  const records = messages.map(([role, content, extra], index) => ({
    parentUuid: index > 0 ? `${session}-${index - 1}` : null,
    isSidechain: false,
    type: role,
    message: { role, content },
    uuid: `${session}-${index}`,
    timestamp: new Date(Date.now() - daysAgo * DAY_MS + index * STEP_MS).toISOString(),
    ...extra,
    cwd,
    sessionId: session,
  }));
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
