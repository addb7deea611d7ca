const FIX = /\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|revert(?:s|ed)?)\b/i;
const SYMPTOM =
  /\b(?:bugs?|crash\w*|panic\w*|regress\w*|leak\w*|race|deadlock|hang|overflow|corrupt\w*|inject\w*|broken|wrong\w*|incorrect\w*|missing|forgot\w*|\w+(?:Error|Exception))\b/i;
const REMEDY = /^(?:[\w/(),. -]+: *)?(?:prevent|avoid|guard|handle|correct|ensure|escape|await|don'?t|do not|stop)\b/i;
/** Mended, but no mistake in what the program does. */
const CHORE =
  /^(?:feat|docs?|tests?|chore|style|refactor|ci|build|perf|release)\b[^:]{0,30}:|\b(?:typos?|spelling|lint\w*|flake8|ruff|pylint|mypy|pyright|eslint|type (?:hints?|annotations?)|typings?|formatting|whitespace|docstrings?|comments?|changelog|renam\w+|refactor\w*|clean ?up|bump|merge conflicts?|fix(?:e[sd])? (?:the )?(?:tests?|ci|build|docs?|types))\b/i;

/** How surely a commit's message says that it mends a bug. 0 is not at all. */
export function fixScore(message: string): number {
  const subject = (message.split('\n', 1)[0] ?? '').slice(0, 300);
  if (CHORE.test(subject)) return 0;
  const closesIssue = /\bfix(?:e[sd])?:? +\S{0,100}#\d/i.test(message.slice(0, 4000));
  return (
    (FIX.test(subject) ? 2 : 0) + [SYMPTOM.test(subject), REMEDY.test(subject), closesIssue].filter(Boolean).length
  );
}
