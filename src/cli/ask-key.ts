import { isCancel, selectKey } from '@clack/prompts';

/** A question that one key answers. `keys` says what each means. Undefined after Ctrl-C. */
export async function askKey(message: string, keys: Record<string, string>): Promise<string | undefined> {
  const answer = await selectKey({
    message,
    options: Object.entries(keys).map(([value, label]) => ({ value, label })),
  });
  return isCancel(answer) ? undefined : answer;
}

/** The first question about a list of numbered proposals or moves. */
export async function askHowToPick(): Promise<'all' | 'each' | undefined> {
  const answer = await askKey('Apply these?', { a: 'apply all', p: 'pick one by one', n: 'not now' });
  if (answer === 'a') return 'all';
  return answer === 'p' ? 'each' : undefined;
}
