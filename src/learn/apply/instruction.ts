import fs from 'node:fs';
import { claudeCode } from '../../hosts/claude-code/index.js';
import { codex } from '../../hosts/codex/index.js';
import { tryReadInside } from '../../project/links.js';
import type { Project } from '../../project/project.js';
import { updateUserFile } from '../../project/user-files.js';
import { dirname, join } from '../../syntax/paths.js';

const HEADING = '## Lessons';

/** The instruction file that the user keeps already, or else the one that their agent reads. */
export function instructionFile(project: Project, personal: boolean): string {
  const { env, root } = project;
  if (personal) {
    const claude = join(claudeCode.home(env), 'CLAUDE.md');
    const files = [claude, join(codex.home(env), 'AGENTS.md')];
    return files.find(fs.existsSync) ?? files.find((file) => fs.existsSync(dirname(file))) ?? claude;
  }
  const [claude, agents] = [join(root, 'CLAUDE.md'), join(root, 'AGENTS.md')];
  // Where one only points at the other, the rules live in the other.
  if (fs.existsSync(agents) && tryReadInside(project, claude)?.includes('AGENTS.md')) return agents;
  const files = [claude, join(root, '.claude/CLAUDE.md'), agents, join(root, 'GEMINI.md')];
  const pointsAtClaude = tryReadInside(project, agents)?.includes('CLAUDE.md');
  const kept = (pointsAtClaude ? files.filter((file) => file !== agents) : files).find(fs.existsSync);
  return kept ?? (fs.existsSync(claudeCode.home(env)) ? claude : agents);
}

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
