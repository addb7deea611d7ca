import { type Command, Option } from '@commander-js/extra-typings';
import { newScar } from '../../keep/create.js';
import { CLAIMS, EVIDENCE_SOURCES, FILE_ACTIONS, LEVELS, SPANS } from '../../scar/types.js';
import { formatOption, report, yesOption } from '../terminal.js';

const NEXT_STEPS = {
  proven: 'Its examples pass; after editing it, run `scars test`.',
  unproven: 'It is enforced, but unproven: add examples under "## Bad" and "## Good".',
  note: 'It is a note, which `scars review` lists.',
  failed: 'Its examples fail: run `scars test`.',
};

export function register(program: Command): void {
  program
    .command('new')
    .description('write a scar from flags, or a template to fill in')
    .argument('[id]', "the scar's name, such as no-console-log")
    .option('--title <text>', 'its heading')
    .option('--message <text>', 'what the agent should do instead')
    .addOption(new Option('--level <level>', 'how hard it pushes back').choices(LEVELS))
    .addOption(new Option('--once <span>', 'make it a reminder, given once in this span').choices(SPANS))
    .addOption(new Option('--when <moment>', 'stop: judge it at the end of the turn').choices(['now', 'stop'] as const))
    .optionsGroup('Triggers (any may fire):')
    .option('--command <words>', 'this command')
    .option('--text <regex>', 'this text, new in a file')
    .option('--code <pattern>', 'this code, new in a file; needs --language')
    .option('--removed <regex>', 'this text, taken out of a file')
    .addOption(new Option('--file <actions...>', 'these actions on --paths').choices(FILE_ACTIONS))
    .option('--message-matches <regex>', 'a commit or pull request message that matches')
    .option('--message-must-match <regex>', 'one that does not')
    .option('--tool <regex>', 'a call of another tool, by its name')
    .option('--tool-input <regex>', 'and by its input')
    .option('--prompt <regex>', 'what you type')
    .option('--reply <regex>', "the agent's last message")
    .addOption(new Option('--claims <checks...>', 'a claim that these pass, with no run to back it').choices(CLAIMS))
    .option('--script <file>', 'whatever this module in .scars/ reports')
    .option('--match <yaml...>', "any trigger, such as 'command: { run: git push, flags: -f }'")
    .optionsGroup('Conditions:')
    .option('--language <name>', 'only in files of this language')
    .option('--paths <globs...>', 'only in these files')
    .option('--run-first <commands...>', 'unless these have passed since the last edit')
    .option('--read-first <globs...>', 'unless the agent has read such a file')
    .option('--if <yaml...>', "only when these hold, such as 'branch: main'")
    .option('--unless <yaml...>', "not when one of these holds, such as 'asked: push'")
    .optionsGroup('Examples and evidence:')
    .option('--bad <examples...>', 'examples that must fire: code, a command, a path, a message, or session lines')
    .option('--good <examples...>', 'near misses that must not')
    .addOption(new Option('--source <source>', 'where it was learned').choices(EVIDENCE_SOURCES))
    .option('--ref <text>', 'the commit, pull request or line that it came from')
    .option('--quote <text>', 'what was said there')
    .optionsGroup('Options:')
    .option('--user', 'save it as a personal scar')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (id, { format, user, ...options }) =>
      report(
        format,
        await newScar({ ...options, id, personal: user }),
        ({ file, status, fires_on: fires, told }, style) =>
          style.plain(
            `Wrote ${file}. ${fires.length > 0 ? `It fires on ${fires.join(', or ')}. ` : ''}` +
              `${NEXT_STEPS[status]}${status === 'note' ? ` It is told ${told}.` : ''}`,
          ),
      ),
    );
}
