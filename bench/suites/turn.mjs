// The hooks after a command and at the end of a turn, in a repository of 20,000 files.
import { typescriptFile } from '../samples.mjs';
import { guardedProject, hookCase } from './hook.mjs';

const FILES = 20_000;

export default async function turnSuite(bench) {
  const files = Array.from({ length: FILES }, (_, index) => [
    `src/part${index % 200}/file${index}.ts`,
    `export const value = ${index};\n`,
  ]);
  const root = guardedProject(bench, 'large', Object.fromEntries(files));
  let calls = 0;
  const event = (name, fields) =>
    hookCase(bench, root, 'claude-code', () => ({
      session_id: 's',
      cwd: root,
      hook_event_name: name,
      tool_use_id: `call-${calls++}`,
      ...fields,
    }));
  const after = (command) =>
    event('PostToolUse', { tool_name: 'Bash', tool_input: { command }, tool_response: { stdout: '' } });
  const rewrite = () => bench.write(root, { 'src/part0/file0.ts': typescriptFile(200, calls) });
  bench.run(event('UserPromptSubmit', { prompt: 'Load the orders.' }));
  rewrite();
  // Lets git's index settle, as it has in a repository that is in use.
  bench.git(root, 'status');

  const times = bench.interleave(
    {
      node: bench.bareNode,
      status: { command: ['git', 'status'], cwd: root },
      'after a command that wrote nothing': after('npm test'),
      'after a command that wrote a file': { ...after('node scripts/update.js'), before: rewrite },
      'at the end of the turn': event('Stop', { last_assistant_message: 'Done.' }),
      readOnly: after('git log --oneline | head'),
    },
    { warmUps: 15 },
  );
  const { node, status, readOnly, ...rest } = times;
  for (const [name, ms] of Object.entries(rest)) {
    const detail = `${ms.toFixed(0)} ms / (${status.toFixed(0)} + 2 x ${node.toFixed(0)} ms)`;
    bench.report(`${name} / (git status + 2 node -e 0)`, ms / (status + 2 * node), { atMost: 1, detail });
  }
  bench.report('after a read-only command / node -e 0', readOnly / node, {
    atMost: 1.6,
    detail: `${readOnly.toFixed(0)} ms / ${node.toFixed(0)} ms`,
  });
}
