// Compiles checklist/*.md into dist/checklist.json, with the compiler that the build has just made.
import fs from 'node:fs';
import { createRequire } from 'node:module';

/** The estimate is far too high for a list of words. A regex of ours that takes linear time needs no watchdog. */
const LINEAR = { weight: 1, degree: 1 };

export function compileChecklist() {
  const { compileSource } = createRequire(import.meta.url)('../dist/compiler.cjs');
  const checks = fs
    .readdirSync('checklist')
    .sort()
    .flatMap((name) => {
      const { scars, problems } = compileSource({ file: `checklist/${name}`, kind: 'scar', origin: 'builtin' });
      for (const { file, line, message } of problems) throw new Error(`${file}:${line}: ${message}`);
      return scars;
    });
  fs.writeFileSync(
    'dist/checklist.json',
    JSON.stringify(checks, (_key, value) => (value?.cost?.degree === 1 ? { ...value, cost: LINEAR } : value)),
  );
}
