// What scars adds to each tool call in the real Claude Code, against a scripted model on loopback, with 100 scars.
// It uses the clients that `npm run test:hosts` downloads.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { median } from '../harness.mjs';
import { guardedProject } from './hook.mjs';

const TOOL_CALLS = 40;
const RIG = path.resolve(import.meta.dirname, '../../test/clients/rig');

/** The rig is TypeScript, which Node 20 cannot load. */
async function loadRig(bench) {
  const outfile = path.join(bench.scratch, 'rig.mjs');
  const contents = "export { runAgent } from './session.js'; export { setup } from './install-clients.js';";
  const define = { 'import.meta.dirname': JSON.stringify(RIG) };
  buildSync({ stdin: { contents, resolveDir: RIG }, outfile, define, bundle: true, platform: 'node', format: 'esm' });
  return import(pathToFileURL(outfile));
}

export default async function clientSuite(bench) {
  const { runAgent, setup } = await loadRig(bench);
  setup();
  const [bare, guarded] = [bench.repository('bare'), guardedProject(bench, 'guarded')];
  const ways = { 'without scars': [bare], 'with the resident': [guarded, 'on'], 'with it off': [guarded, 'off'] };
  const times = Object.fromEntries(Object.keys(ways).map((name) => [name, []]));
  for (let round = 0; round < (bench.rounds ?? 5); round++) {
    for (const [name, [root, SCARS_RESIDENT]] of Object.entries(ways)) {
      const repo = { root, env: { ...bench.env, TMPDIR: bench.scratch }, path: (file) => path.resolve(root, file) };
      const steps = Array.from({ length: TOOL_CALLS }, (_, index) =>
        index % 4 === 0 ? { write: `src/${index}.ts`, content: 'export const a = 1;\n' } : { run: `echo ${index}` },
      );
      const started = performance.now();
      const { told } = await runAgent('claude-code', repo, [...steps, 'Done.'], { env: { SCARS_RESIDENT } });
      times[name].push(performance.now() - started);
      if (told.length !== TOOL_CALLS) throw new Error(`${name}: the conversation had ${told.length} steps.`);
      fs.rmSync(path.join(root, 'src'), { recursive: true });
    }
  }
  const [alone, ...others] = Object.entries(times).map(([name, list]) => [name, median(list)]);
  for (const [name, ms] of others)
    bench.report(`added to a tool call, ${name}`, (ms - alone[1]) / TOOL_CALLS, {
      unit: 'ms',
      detail: `${ms.toFixed(0)} ms, and ${alone[1].toFixed(0)} ms ${alone[0]}`,
    });
}
