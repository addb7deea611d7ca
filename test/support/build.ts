// Runs once before the tests: builds dist/, unless it was built from these very sources.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { FOLDER, prepareQuickCli } from './quick-cli.cjs';

const INPUTS = [
  'src',
  'scripts',
  'checklist',
  'skills',
  'package.json',
  'package-lock.json',
  'test/support/quick-cli.cjs',
];
const STAMP = path.join(FOLDER, 'stamp');

export function setup() {
  const sources = digestOf(INPUTS.flatMap(filesAt));
  // A build by hand, or another version of Node, also makes the stamp stale.
  const stamp = () =>
    [sources, fs.statSync('dist/cli.cjs', { throwIfNoEntry: false })?.mtimeMs, process.version].join();
  if (fs.existsSync(STAMP) && fs.readFileSync(STAMP, 'utf8') === stamp()) return;
  execFileSync(process.execPath, ['scripts/build.mjs', '--quick'], { stdio: 'inherit' });
  prepareQuickCli();
  fs.writeFileSync(STAMP, stamp());
}

function filesAt(place) {
  return fs.statSync(place).isFile() ? [place] : fs.readdirSync(place).flatMap((name) => filesAt(`${place}/${name}`));
}

function digestOf(files) {
  return files
    .reduce((hash, file) => hash.update(file).update(fs.readFileSync(file)), createHash('sha1'))
    .digest('hex');
}
