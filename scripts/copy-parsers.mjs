// The parsers that ship with scars go into dist/parsers, so that their packages are no dependencies: each has an
// install script, which it does not need, and for which pnpm fails and other package managers warn.
import fs from 'node:fs';
import path from 'node:path';

const SHIPPED = ['python', 'go', 'java', 'rust'];

export function copyParsers() {
  for (const language of SHIPPED) {
    for (const file of ['prebuilds', 'src/node-types.json', 'LICENSE']) {
      const [from, to] = [`node_modules/@ast-grep/lang-${language}`, `dist/parsers/${language}`];
      fs.cpSync(path.join(from, file), path.join(to, file), { recursive: true });
    }
  }
}
