// The demo in the terminal. The dim lines are the story; all the others are made from the results.
import type { Rate } from '../measure/rates.js';
import type { Recurrence } from '../measure/recurrence.js';
import { table, wrap } from '../report/layout.js';
import { describeMove } from '../report/moves.js';
import { percent, VERDICTS } from '../report/stats/wording.js';
import type { Style } from '../report/style.js';
import { plural } from '../syntax/text.js';
import { FIRST_PATTERN, MESSAGE } from './drafts.js';
import type { DemoResult } from './index.js';
import { WEEK_COUNT } from './weeks.js';

/** With its indent of two, the demo fits a terminal of 80 columns. */
const WIDTH = 78;

export function narrate(result: DemoResult, style: Style): string[] {
  const stages: [name: string, command: string, lines: string[]][] = [
    ['Notice', 'scars retro', notice(result, style)],
    ['Learn', 'scars lessons, scars try, scars propose', learned(result, style)],
    ['Prove', 'scars test, scars rewind', proven(result, style)],
    ['Enforce', 'scars hook', enforced(result, style)],
    ['Measure', 'scars stats', measured(result, style)],
    ['Promote', 'scars promote', promoted(result, style)],
  ];
  const { kept } = result;
  return [
    style.bold('A coding agent should never make the same mistake twice.'),
    ...story(
      'The whole loop, in a throwaway Django shop. Its past and its agent are scripted; the results are real.',
      style,
    ),
    ...stages.flatMap(([name, command, lines], index) => [
      '',
      `${style.bold(`${index + 1} ${name}`)}  ${style.dim(`(${command})`)}`,
      ...lines.map((line) => (line ? `  ${line}` : '')),
    ]),
    '',
    ...(kept
      ? [`Repository: ${style.plain(kept.repository)}`, `Dashboard:  ${style.plain(kept.dashboard)}`]
      : story('`scars demo --keep` leaves the repository and its dashboard to look at.', style)),
    `In a project of your own, start with ${style.cyan('scars init')}.`,
  ];
}

function story(text: string, style: Style): string[] {
  return wrap(text, '', WIDTH).map(style.dim);
}

function notice({ notice: { patterns, sessions_scanned } }: DemoResult, style: Style): string[] {
  return patterns
    .filter(({ kind }) => kind === 'correction')
    .flatMap(({ sessions, evidence }) => [
      `The same correction came up in ${sessions} of ${plural(sessions_scanned, 'conversation')}:`,
      ...evidence.map(({ ts, quote }) => `${style.dim(ts.slice(0, 10))}  ${style.plain(`"${quote}"`)}`).sort(),
    ]);
}

function learned({ learn: { proposals, supplied, proofs } }: DemoResult, style: Style): string[] {
  const [drafted, ...plain] = proposals;
  const [first, mended] = proofs.map(({ verdict, reasons }) => {
    const [paint, found] = [verdict === 'refuted' ? style.red : style.green, reasons[0]?.split(/(?<=\.) (?=[A-Z])/)[0]];
    return wrap(`${verdict}: ${found}`, '', WIDTH).map(paint);
  });
  const page = [
    '---',
    ...supplied.trimEnd().split('\n'),
    '---',
    `# ${drafted?.title}`,
    ...wrap(MESSAGE, '', WIDTH - 2),
  ];
  return [
    ...story(`The agent reads the commit that fixed it, and drafts a scar on ${FIRST_PATTERN}.`, style),
    ...(first ?? []),
    ...story('It mends the draft: update() only hurts a model that has a save receiver.', style),
    ...page.map((line) => `  ${style.plain(line)}`),
    ...(mended ?? []),
    ...story('You pick it, and one that scars drafted by itself from AGENTS.md.', style),
    ...table([drafted ?? [], plain].flat().map(({ id, level }) => [style.cyan(id), level ?? ''])),
  ];
}

function proven({ prove: { test, rewind } }: DemoResult, style: Style): string[] {
  const rows = test.scars.map(({ id, passed, examples }) => {
    const { fired = 0, opportunities = 0 } = rewind.scars.find((scar) => scar.id === id) ?? {};
    return [
      style.cyan(id),
      `${plural(examples, 'example')} ${passed ? style.green('pass') : style.red('fail')}`,
      `fires on ${fired} of ${plural(opportunities, 'past action')}`,
    ];
  });
  return table(rows);
}

function enforced({ enforce }: DemoResult, style: Style): string[] {
  const margin = ' '.repeat('allowed  '.length);
  // Only each scar's message. The rest of what the agent is told repeats what is shown here.
  const messagesIn = (told: string): string[] => told.match(/(?<=^- ).*/gm) ?? [];
  return [
    ...story(
      'The lesson came from Order. Invoice has a receiver too, in a file that the agent never opens. AuditRow has none.',
      style,
    ),
    ...enforce.flatMap(({ verdict, code, told }) => [
      `${verdict === 'denied' ? style.red('denied ') : style.green('allowed')}  ${style.plain(code)}`,
      ...messagesIn(told).flatMap((message) => wrap(message, margin, WIDTH).map(style.yellow)),
    ]),
  ];
}

function measured({ measure: { scars, recurrence } }: DemoResult, style: Style): string[] {
  const rows = scars.map(({ id, opportunities, fires, heeded, evaded }) => [
    style.cyan(id),
    `${plural(fires, 'fire')} in ${plural(opportunities, 'opportunity', 'opportunities')}`,
    `${heeded} heeded, ${evaded} evaded`,
  ]);
  return [
    ...story(
      `${WEEK_COUNT} weeks later. Nobody labelled anything: the hook saw what the agent did next, ` +
        'as when it put a denied command into a script.',
      style,
    ),
    ...table(rows),
    ...(recurrence ? wrap(describeChange(recurrence.enforced), '', WIDTH) : []),
  ];
}

function describeChange({ before, after, verdict }: Recurrence): string {
  const share = ({ count, of, rate }: Rate): string => `${count} of ${of}${rate === null ? '' : ` (${percent(rate)})`}`;
  return `Mistakes in commits: ${share(before)} before, ${share(after)} since. Verdict: ${VERDICTS[verdict]}.`;
}

function promoted({ promote: moves }: DemoResult, style: Style): string[] {
  return moves.flatMap((move) => [
    `${style.cyan(move.scar)}  ${style.plain(describeMove(move))}`,
    ...wrap(move.why, '', WIDTH),
  ]);
}
