// No test may see the real user's agents, settings or tokens, even through a forgotten `env` option.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'scars-test-')));
const KEPT = /^(PATH|PATHEXT|SYSTEMROOT|COMSPEC|CI|VITEST.*|NODE_ENV|SCARS_TEST_.*)$/i;
export const originalEnv = { ...process.env };
for (const name of Object.keys(process.env)) if (!KEPT.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: scratch, USERPROFILE: scratch, TMPDIR: scratch, TEMP: scratch });

afterAll(() => {
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  // The worker goes on to the next file, which makes its own scratch folder.
  Object.assign(process.env, { TMPDIR: path.dirname(scratch), TEMP: path.dirname(scratch) });
});
