import { InvalidArgumentError } from '@commander-js/extra-typings';

const MOST_IN_RANGE = 1000;

/** `all`, or numbers and ranges as in `1,3-5`. */
export function parseChoice(text: string): 'all' | number[] {
  if (text.trim().toLowerCase() === 'all') return 'all';
  return text
    .trim()
    .split(/\s*,\s*|\s+/)
    .flatMap((part) => {
      const [, first, last = first] = /^([1-9]\d{0,5})(?:-(\d{1,6}))?$/.exec(part) ?? [];
      const length = Number(last) - Number(first) + 1;
      if (!(length > 0 && length <= MOST_IN_RANGE))
        throw new InvalidArgumentError('Give "all", or numbers as in 1,3-5.');
      return Array.from({ length }, (_, index) => Number(first) + index);
    });
}
