// npm's `prepare`. A global install from git, which is how the pre-commit framework installs a hook, runs it without
// the build's own dependencies.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const options = { cwd: path.join(import.meta.dirname, '..'), stdio: 'inherit' };
const isGlobal = process.env.npm_config_global === 'true' || process.env.npm_config_location === 'global';
if (isGlobal && !fs.existsSync(path.join(options.cwd, 'node_modules/esbuild'))) {
  execSync('npm ci --global=false --location=project --include=dev --ignore-scripts --no-audit --no-fund', options);
}
execSync('node scripts/build.mjs', options);
