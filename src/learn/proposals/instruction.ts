import type { Project } from '../../project/project.js';
import { updateUserFile } from '../../project/user-files.js';

const HEADING = '## Lessons';

/** Adds a list item, which ends in a line feed, at the end of the file's lessons. */
export function addInstruction(project: Project, file: string, item: string): void {
  updateUserFile(project, file, (existing) => {
    const text = existing ? existing.replace(/(?<!\n)$/, '\n') : '';
    if (`\n${text}`.includes(`\n${item}`)) return existing;
    const start = `\n${text}`.lastIndexOf(`\n${HEADING}\n`);
    if (start === -1) return `${text}${text === '' || text.endsWith('\n\n') ? '' : '\n'}${HEADING}\n\n${item}`;
    const length = /^.*\n(?:\n*(?:[-*+] | {2}).*\n)*/.exec(text.slice(start))?.[0].length ?? 0;
    const gap = length === HEADING.length + 1 ? '\n' : '';
    return text.slice(0, start + length) + gap + item + text.slice(start + length);
  });
}
