// Types each turn of a file into the built hook, and counts the nudges. Usage: node scripts/count-nudges.mjs turns.jsonl [--list]
// A line is { source, text, previous_assistant, session? }. Each source is one project. A turn that names no session
// gets a conversation of its own, which is the worst case: whatever is said twice is then a repeat.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { hook } from '../dist/index.js';

const [file, flag] = process.argv.slice(2);
const turns = fs
  .readFileSync(file, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'scars-nudges-'));
const env = { HOME: scratch, SCARS_HOME: path.join(scratch, 'scars') };
const started = new Set();
let nudges = 0;
for (const [index, { source, text, previous_assistant: reply, session = `turn-${index}` }] of turns.entries()) {
  const cwd = path.join(scratch, encodeURIComponent(source));
  fs.mkdirSync(cwd, { recursive: true });
  const send = (event, fields) =>
    hook({ host: 'claude-code', env, payload: { session_id: session, cwd, hook_event_name: event, ...fields } });
  if (!started.has(session)) await send('SessionStart', { source: 'startup' });
  started.add(session);
  if (reply) await send('Stop', { last_assistant_message: reply });
  const told = (await send('UserPromptSubmit', { prompt: text }))?.hookSpecificOutput?.additionalContext;
  if (told) nudges++;
  if (told && flag === '--list') console.log(`${told.split('.')[0]}: ${JSON.stringify(text.slice(0, 300))}`);
}
fs.rmSync(scratch, { recursive: true });
console.log(`${nudges} of ${turns.length} turns got a nudge (${((100 * nudges) / turns.length).toFixed(1)}%).`);
