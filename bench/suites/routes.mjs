// What it costs to see inside a command. Each case is a multiple of a plain command under the same scar without `through`.
import { guardedProject, hookCase } from './hook.mjs';

const scar = (keys) =>
  `---\nlevel: block\nmatch:\n  command: { run: dropdb${keys} }\n---\n# Keep the data\n\nMigrate.\n`;
const PLAIN = 'git status --short && ls src | head';

export default async function routesSuite(bench) {
  const project = (name, keys) =>
    guardedProject(bench, name, {
      'package.json': '{ "scripts": { "fresh": "dropdb shop" } }',
      '.scars/keep-data.md': scar(keys),
    });
  const [narrow, wide] = [project('narrow', ''), project('wide', ', through: [tasks, containers, remote]')];
  bench.git(wide, 'config', 'alias.wipe', '!dropdb shop');
  let calls = 0;
  const before = (cwd, command, expect) => {
    const call = { session_id: 's', cwd, hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } };
    return hookCase(bench, cwd, 'claude-code', () => ({ ...call, tool_use_id: `call-${calls++}` }), expect);
  };
  const denied = /keep-data/;
  const { plain, widened, ...rest } = bench.interleave(
    {
      plain: before(narrow, PLAIN),
      widened: before(wide, PLAIN),
      'denied as typed': before(wide, 'dropdb shop', denied),
      'denied in a package script': before(wide, 'npm run fresh', denied),
      'denied in inline code': before(wide, `python3 -c "import os; os.system('dropdb shop')"`, denied),
      'denied in a git alias': before(wide, 'git wipe', denied),
    },
    { warmUps: 5 },
  );
  bench.report('a plain command with `through` / without', widened / plain, { atMost: 1.1 });
  for (const [name, ms] of Object.entries(rest)) bench.report(`${name} / a plain command`, ms / plain);
}
