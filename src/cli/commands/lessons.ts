import { type Command, Option } from '@commander-js/extra-typings';
import { ScarsError } from '../../errors.js';
import { declineLessons, lessonBriefs, lessons } from '../../learn/lessons/index.js';
import { typedPrompts } from '../../learn/lessons/typed.js';
import { formatLessons, formatPrompts } from '../../report/lessons.js';
import { withSources } from '../source-options.js';
import { formatOption, positiveInteger, report } from '../terminal.js';

export function register(program: Command): void {
  const command = program
    .command('lessons')
    .description('list what should not recur, most valuable first, or print the brief of a lesson')
    .argument('[ids...]', 'print their briefs: all that an author needs');
  withSources(command)
    .option('--decline <reason>', 'close these lessons, until their text changes')
    .addOption(new Option('--prompts', 'list everything that you typed, by conversation').conflicts('decline'))
    .option('--page <n>', 'which page of a long list', positiveInteger)
    .addOption(formatOption())
    .action(async (ids, { format, decline, prompts, page, ...options }) => {
      // One id gives one object, and several give a list.
      const each = <Result>(results: Result[], pretty: (result: Result) => string): void =>
        report(format, ids.length === 1 ? results[0] : results, (_, style) =>
          style.plain(results.map(pretty).join('\n')),
        );
      if (prompts) return report(format, await typedPrompts({ ...options, page }), formatPrompts);
      if (ids.length === 0 && decline !== undefined)
        throw new ScarsError('--decline needs a lesson.', 'Write `scars lessons ID --decline REASON`.');
      if (ids.length === 0) {
        const result = await lessons(options);
        // Whoever names one fix wants its brief next.
        const shown = options.commit === undefined || format === 'json' ? [] : result.lessons.map(({ id }) => id);
        const briefs = shown.length === 1 ? await lessonBriefs({ ...options, ids: shown }) : [];
        return report(format, result, (_, style) => [
          ...formatLessons(result, style, page),
          ...briefs.flatMap(({ brief }) => ['', style.plain(brief)]),
        ]);
      }
      if (decline === undefined) return each(await lessonBriefs({ ...options, ids }), ({ brief }) => brief);
      each(await declineLessons({ ...options, ids, reason: decline }), ({ id, status }) => `${id} is ${status}.`);
    });
}
