import { isCancel, selectKey } from '@clack/prompts';

/** A question that one key answers. `keys` says what each means. Undefined after Ctrl-C. */
export async function askKey(message: string, keys: Record<string, string>): Promise<string | undefined> {
  const answer = await selectKey({
    message,
    options: Object.entries(keys).map(([value, label]) => ({ value, label })),
  });
  return isCancel(answer) ? undefined : answer;
}
