/** For what every scar asks about the same file or text in turn: `compute` runs only when the argument changes. */
export function keepingLatest<Result>(compute: (argument: string) => Result): (argument: string) => Result {
  let latest: { argument: string; result: Result } | undefined;
  return (argument) => {
    if (latest?.argument !== argument) latest = { argument, result: compute(argument) };
    return latest.result;
  };
}
