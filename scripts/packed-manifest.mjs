// npm's `prepack` and `postpack`. While the tarball is made, package.json lacks two things that only a clone needs, and
// that a package manager would warn its users of.
import fs from 'node:fs';
import path from 'node:path';

const IN_CLONE_AND_TARBALL = [
  // An install from git is built by it. npm warns of it in a tarball too, where it never runs.
  ['"prepare":', '"prepare:clone":'],
  // For this, Yarn's Plug'n'Play turns on an experimental loader. dist/package.json says the same of the library alone.
  ['"type": "module"', '"type": "commonjs"'],
];

const file = path.join(import.meta.dirname, '../package.json');
let manifest = fs.readFileSync(file, 'utf8');
for (const [inClone, inTarball] of IN_CLONE_AND_TARBALL)
  manifest =
    process.argv[2] === 'restore' ? manifest.replace(inTarball, inClone) : manifest.replace(inClone, inTarball);
fs.writeFileSync(file, manifest);
