import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { positiveInteger } from './terminal.js';

export function commitsOption(usual = 1000) {
  return new Option('--commits <n>', `go back at most n commits (default: ${usual})`).argParser((text) => {
    if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
    return Number(text);
  });
}

export function daysOption() {
  return new Option('--days <n>', 'go back at most n days').argParser(positiveInteger);
}

/** fscars' spelling of `--days`. */
export function periodOption() {
  return new Option('--period <all|30d>', 'the same as --days').conflicts('days').argParser((text) => {
    return /^all$/i.test(text) ? 0 : positiveInteger(text.replace(/d$/i, ''));
  });
}
