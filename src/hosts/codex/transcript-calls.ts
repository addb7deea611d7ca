import { unescape as percentDecode } from 'node:querystring';
import type { Action } from '../../engine/actions.js';
import { type Fields, fieldsOf, plainText, unpacked } from '../payload.js';
import { parseObject, stringOf } from '../transcripts/json.js';
import type { Recorder } from '../transcripts/recorder.js';
import type { CallResult } from '../transcripts/types.js';
import { codexActions } from './tools.js';

/** Codex's own lines about a command come first in its output, within this many characters. */
const HEADER_CHARS = 300;
/** How much of a script is searched for its last call. */
const SCRIPT_END_CHARS = 20_000;

/** In code mode the model writes a script for this tool, and the script calls the others. */
const SCRIPT_TOOL = 'exec';
const SCRIPT_CALL = /\btools\.(\w+)\((.*?)\)\)?;?$/gm;

const STATUS_BY_OPENING: [RegExp, CallResult['status']][] = [
  [/^aborted\b/, 'cancelled'],
  [/^(?:exec command|patch) rejected by user|^\w+ failed.{0,200}rejected by user/, 'refused'],
  [/^(?:Command|Tool call) blocked by|^(?:exec command|patch) rejected/, 'denied'],
  [/^(?:apply_patch verification failed|failed to |execution error|unsupported call|\w+ failed\b)/, 'failed'],
];

/**
 * Newer versions record a percent-encoded `file:` URL, and older ones a plain path. `fileURLToPath` would go by this
 * machine's platform, and a transcript may come from another.
 */
function folderOf(recorded: string | undefined): string | undefined {
  if (!recorded?.startsWith('file://')) return recorded;
  // Only a Windows server's name keeps its two slashes.
  return percentDecode(recorded.replace(/^file:(?:\/\/\/(?=[A-Za-z]:)|\/\/(?=\/))?/, ''));
}

/** Joins the two or three records that Codex writes for one tool call. */
export class CodexCalls {
  private readonly begun = new Set<string>();
  /** The calls of commands that outlived their first answer, by process. */
  private readonly processes = new Map<string, string>();
  /** The process that each `write_stdin` call asks about. */
  private readonly polls = new Map<string, string>();
  private script = '';

  constructor(
    private readonly recorder: Recorder,
    private readonly idOf: (content: string) => string,
  ) {}

  readResponse(item: Fields): void {
    const callId = stringOf(item.call_id);
    if (!callId) return;
    if (item.type === 'local_shell_call') this.begin(callId, 'local_shell', item.action);
    else if (stringOf(item.name) && !('output' in item))
      this.begin(callId, String(item.name), item.arguments ?? item.input);
    else if ('output' in item) this.end(callId, plainText(item.output));
  }

  /** A finished command or edit: the only record of one that a script made. */
  readItem(item: Fields): void {
    const isCommand = item.type === 'CommandExecution' || item.type === 'exec_command_end';
    if ((!isCommand && item.type !== 'FileChange') || item.source === 'user_shell') return;
    const callId = stringOf(item.call_id ?? item.id) ?? '';
    const output = plainText(item.aggregated_output ?? item.stdout);
    const result: CallResult = { status: statusOfItem(item), output };
    if (this.begun.has(callId)) this.recorder.end(callId, result);
    else if (isCommand) {
      const workdir = folderOf(stringOf(item.cwd));
      this.recorder.whole(this.idOf(callId), 'exec_command', codexActions('shell', { ...item, workdir }), result);
    } else
      this.recorder.whole(
        this.idOf(callId),
        'apply_patch',
        Object.entries(fieldsOf(item.changes)).map(changeOf),
        result,
      );
  }

  private begin(callId: string, tool: string, input: unknown): void {
    this.begun.add(callId);
    if (tool === 'write_stdin') this.polls.set(callId, String(fieldsOf(unpacked(input)).session_id));
    if (tool === SCRIPT_TOOL) this.script = plainText(input);
    this.recorder.begin(this.idOf(callId), callId, tool, codexActions(tool, input));
  }

  private end(callId: string, text: string): void {
    const call = this.recorder.call(callId);
    const result = resultOf(text);
    const polled = this.processes.get(this.polls.get(callId) ?? '');
    const process = /^Process running with session ID (\d+)/m.exec(text.slice(0, HEADER_CHARS))?.[1];
    if (call?.tool === SCRIPT_TOOL) this.endScript(callId, text);
    else if (this.polls.has(callId)) {
      if (polled && !process) this.recorder.end(polled, result);
      this.recorder.end(callId, { status: 'ok', output: '' });
    } else if (call && process) {
      this.processes.set(process, callId);
      call.result = { ...result, background: true };
    } else this.recorder.end(callId, result);
  }

  /** Each call that a script completed has a record of its own. One that was stopped has none, so it is read from the script. */
  private endScript(callId: string, text: string): void {
    const call = this.recorder.call(callId);
    const error = /^Script failed[\s\S]*?Script error:\n/.exec(text)?.[0];
    if (!call || !(error || text.startsWith('aborted'))) {
      this.recorder.drop(callId);
      return;
    }
    const [, tool, argument] = [...this.script.slice(-SCRIPT_END_CHARS).matchAll(SCRIPT_CALL)].at(-1) ?? [];
    const input = parseObject(`{"input":${argument}}`)?.input;
    if (tool && input) Object.assign(call, { tool, actions: codexActions(tool, input) });
    const output = text.slice(error?.length);
    this.recorder.end(callId, { status: statusOfText(output) ?? 'failed', output });
  }
}

function statusOfItem({ status, exit_code: code }: Fields): CallResult['status'] {
  if (status === 'declined') return 'refused';
  return status === 'failed' || (typeof code === 'number' && code !== 0) ? 'failed' : 'ok';
}

function statusOfText(text: string): CallResult['status'] | undefined {
  return STATUS_BY_OPENING.find(([opening]) => opening.test(text))?.[1];
}

function resultOf(text: string): CallResult {
  const wrapped = text.startsWith('{"output"') ? parseObject(text) : undefined;
  const header = /^(?:[^\n]*\n){0,6}?Output:\n/.exec(text)?.[0] ?? '';
  const code = fieldsOf(wrapped?.metadata).exit_code ?? /(?:exited with code|Exit code:) (-?\d+)/.exec(header)?.[1];
  const output = wrapped ? plainText(wrapped.output) : text.slice(header.length);
  if (code === undefined) return { status: statusOfText(text) ?? 'ok', output };
  return { status: Number(code) === 0 ? 'ok' : 'failed', output };
}

function changeOf([path, value]: [string, unknown]): Action {
  const change = fieldsOf(value);
  if (change.type === 'add') return { kind: 'write', path, content: plainText(change.content) };
  if (change.type === 'delete') return { kind: 'delete', path };
  const move = stringOf(change.move_path) ? `*** Move to: ${change.move_path}\n` : '';
  const hunks = plainText(change.unified_diff)
    .split('\n')
    .flatMap((line) => (line.startsWith('@@') ? '@@' : /^[ +-]/.test(line) ? line : []));
  return {
    kind: 'patch',
    text: `*** Begin Patch\n*** Update File: ${path}\n${move}${hunks.join('\n')}\n*** End Patch\n`,
  };
}
