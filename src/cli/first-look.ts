// The end of `init`: what the project's rules and history hold, and the one step that makes scars of it.
import { messageOf } from '../errors.js';
import { installedModels } from '../hosts/model.js';
import { learn } from '../learn/index.js';
import { QUICK_WINDOW } from '../learn/learner.js';
import { lessons } from '../learn/lessons/index.js';
import { formatProposals, HOW_TO_APPLY } from '../report/learn.js';
import { formatWaiting } from '../report/lessons.js';
import { runLearn } from './learn-flow.js';
import { EXIT, print, terminalStyle, withProgress } from './terminal.js';

const SHOWN_IN_FULL = 2;

/** `init` has done its work by now, and must not fail. */
export async function firstLook(asks: boolean): Promise<void> {
  const style = terminalStyle();
  try {
    const found = await withProgress((onProgress) => learn({ quick: true, onProgress }));
    if (found.proposals.length > 0) {
      const proposals = formatProposals({ ...found, declined: [] }, style, { inFull: SHOWN_IN_FULL });
      print(['', style.bold('Found in your rules and recent history'), '', ...proposals, HOW_TO_APPLY]);
    }
    const waiting = await lessons({ commits: QUICK_WINDOW.commits });
    print(['', ...formatWaiting(waiting, style)]);
    const [model] = installedModels(process.env);
    if (model && waiting.lessons.some(({ status }) => status === 'open')) {
      print(`Or have it done unattended, with \`scars learn --model ${model}\`.`);
      if (asks && (await isWanted())) await runLearn({ model }, { format: 'pretty' });
    }
  } catch (error) {
    print(style.plain(`\nThe project's lessons could not be read: ${messageOf(error)} \`scars learn\` tries again.`));
  }
  process.exitCode = EXIT.clean;
}

async function isWanted(): Promise<boolean> {
  const { askKey } = await import('./ask-key.js');
  return (await askKey('Run that now? It says first what it will cost.', { n: 'not now', y: 'yes' })) === 'y';
}
