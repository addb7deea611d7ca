import fs from 'node:fs';
import type { Command } from '@commander-js/extra-typings';
import { reflexCheck } from '../../enforce/review/reflex.js';
import { ScarsError } from '../../errors.js';
import { describeSize, LIMITS } from '../../limits.js';
import { formatReflex } from '../../report/review.js';
import { decodeText } from '../../syntax/encoding.js';
import { reportFindings } from '../findings.js';
import { formatOption, scarFileOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('check-diff')
    .description('judge what a diff adds by the scars; print BLOCKED lines and exit 1, or CLEAR')
    .argument('<file>', 'a unified diff, or - for standard input')
    .addOption(scarFileOption())
    .addOption(formatOption('sarif', 'github'))
    .action(async (file, { format, scarFile }) =>
      reportFindings(format, await reflexCheck({ diff: await readDiff(file), scarFile }), formatReflex),
    );
}

/** As a stream, because the file may be a pipe: `check-diff <(git diff)`. */
async function readDiff(file: string): Promise<string> {
  const name = file === '-' ? 'The input' : file;
  if (file === '-' && process.stdin.isTTY)
    throw new ScarsError('No diff was piped in.', 'Try `git diff | scars check-diff -`.');
  if (file !== '-' && fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() !== false)
    throw new ScarsError(`${file} does not exist, or is a folder.`, 'Name a diff, or - for standard input.');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === '-' ? process.stdin : fs.createReadStream(file)) {
    size += chunk.length;
    if (size > LIMITS.payloadBytes)
      throw new ScarsError(
        `${name} is larger than the limit of ${describeSize(LIMITS.payloadBytes)}.`,
        'Use `scars check --since`.',
      );
    chunks.push(chunk);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text === undefined) throw new ScarsError(`${name} is not text, so it is not a diff.`, 'Save it as UTF-8.');
  return text;
}
