import type { ExplainResult } from '../hook/explain.js';
import { paintLevel, problemLines } from './common.js';
import type { Style } from './style.js';

export function formatExplanation({ scars, problems }: ExplainResult, style: Style): string[] {
  const lines = scars.map(({ id, level, fires, why }) => {
    const verdict = fires ? `${style.bold('fires')} (${paintLevel(level, style)})` : style.dim('silent');
    return `${style.bold(id)} ${verdict}: ${style.plain(why)}`;
  });
  return [
    ...(lines.length > 0 ? lines : ['There are no checks here, so nothing fires.']),
    ...problemLines(problems, style),
  ];
}
