import fs from 'node:fs';
import { type Command, Option } from '@commander-js/extra-typings';
import { explain } from '../../hook/explain.js';
import { packageFile } from '../../package.js';
import { readText } from '../../project/files.js';
import { syntaxTree } from '../../prove/tree.js';
import { formatExplanation } from '../../report/explain.js';
import { decodeText } from '../../syntax/encoding.js';
import { formatOption, report } from '../terminal.js';

const STDIN = 0;

export function register(program: Command): void {
  const action = ['command', 'write'];
  program
    .command('explain')
    .description('say which scars would fire on an action, and why the others would not')
    .argument('[scar]', 'an id, or a draft file (default: every check)')
    .option('--command <text>', 'a command line, which is never run')
    .option('--write <path>', 'a write to this file, of what is on standard input')
    .addOption(
      new Option('--tree <path[:line]>', 'print the syntax tree, with node kinds and fields').conflicts(action),
    )
    .addOption(new Option('--at <rev>', 'with --tree: the file as it was in this commit').conflicts(action))
    .addOption(new Option('--reference', 'print the reference of the scar format').conflicts([...action, 'tree']))
    .addOption(formatOption())
    .action(async (scar, { command, write, tree, at, reference, format }) => {
      if (reference)
        return report(format, { reference: readText(packageFile('docs/scars.md')) }, (page) => `${page.reference}`);
      if (tree !== undefined)
        return report(format, await syntaxTree({ place: tree, at }), (result, style) => style.plain(result.tree));
      const content = write === undefined ? undefined : decodeText(fs.readFileSync(STDIN));
      report(format, await explain({ scar, command, write, content }), formatExplanation);
    });
}
