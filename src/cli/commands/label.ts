import { type Command, InvalidArgumentError } from '@commander-js/extra-typings';
import { ScarsError } from '../../errors.js';
import { label } from '../../measure/label.js';
import { findFires } from '../../measure/log/index.js';
import { addLabels } from '../../measure/log/labels.js';
import { openProject } from '../../project/project.js';
import { describeOutcome, whatFired } from '../../report/log.js';
import { plural } from '../../syntax/text.js';
import { formatOption, isInteractive, print, report, terminalStyle, yesOption } from '../terminal.js';

const MOST_IN_ONE_PASS = 50;
const QUOTE_CHARS = 200;
const KEYS = { t: 'true: a real mistake', f: 'false alarm', s: 'skip', q: 'quit' };

export function register(program: Command): void {
  program
    .command('label')
    .description('say whether a fire was a real mistake; with no arguments, go through the latest')
    .argument('[fire]', 'its id, from `scars log`')
    .argument('[verdict]', 'true for a real mistake, false for a false alarm', verdictFrom)
    .option('--scar <id>', "go through this scar's fires only")
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (fire, correct, { format, scar }) => {
      if (fire === undefined && isInteractive()) return labelLatest(scar);
      if (fire === undefined || correct === undefined) {
        throw new ScarsError(
          'Name a fire and a verdict, as in `scars label 3f2a91c0d4e7 false`.',
          'In a terminal, `scars label` goes through them.',
        );
      }
      report(format, await label({ fire, correct }), ({ event_id, scar_id }, style) =>
        style.plain(`${event_id} (${scar_id}) is labelled ${correct ? 'a real mistake' : 'a false alarm'}.`),
      );
    });
}

function verdictFrom(text: string): boolean {
  if (!/^(?:true|false)$/i.test(text))
    throw new InvalidArgumentError('Give true for a real mistake, or false for a false alarm.');
  return text.toLowerCase() === 'true';
}

async function labelLatest(scar: string | undefined): Promise<void> {
  const { askKey } = await import('../ask-key.js');
  const style = terminalStyle();
  const project = openProject();
  const { fires } = findFires(
    project,
    (fire) => fire.labelled_by !== 'user' && (!scar || fire.scar_id === scar),
    MOST_IN_ONE_PASS,
  );
  let labelled = 0;
  for (const [index, fire] of fires.entries()) {
    const heading = `${style.dim(`${index + 1}/${fires.length}`)} ${style.cyan(fire.scar_id)}`;
    const detail = style.dim(`${fire.timestamp.slice(0, 10)}, ${fire.action}, ${describeOutcome(fire)}`);
    const key = await askKey(`${heading} ${detail}\n${style.plain(whatFired(fire, QUOTE_CHARS))}`, KEYS);
    if (key === 's') continue;
    if (key !== 't' && key !== 'f') break;
    addLabels(project, [{ event_id: fire.event_id, by: 'user', correct: key === 't' }]);
    labelled++;
  }
  print(
    fires.length === 0
      ? 'There is no fire left to label.'
      : `Labelled ${plural(labelled, 'fire')}. \`scars promote\` shows what follows from that.`,
  );
}
