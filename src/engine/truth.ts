/** Undefined means unknown. */
export type Truth = boolean | undefined;

export function not(answer: Truth): Truth {
  return answer === undefined ? undefined : !answer;
}

export function someHolds(answers: readonly Truth[]): Truth {
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}
