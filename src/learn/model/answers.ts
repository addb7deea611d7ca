// What the model has answered is kept as it comes, so that a run can be stopped and the next one goes on.
import { readState, writeState } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';

export interface ModelAnswers {
  /** By a lesson's mark: the drafts that were not refuted. */
  drafts: Record<string, { id: string; file: string }[] | undefined>;
  /** By a prompt's id: whether it is worth a scar. */
  prompts: Record<string, boolean | undefined>;
}

export function readAnswers(project: Project): ModelAnswers {
  return { drafts: {}, prompts: {}, ...readState<ModelAnswers>(fileOf(project)) };
}

export function keepAnswers(project: Project, { drafts, prompts }: Partial<ModelAnswers>): void {
  const kept = readAnswers(project);
  const answers = { drafts: { ...kept.drafts, ...drafts }, prompts: { ...kept.prompts, ...prompts } };
  writeState(fileOf(project), JSON.stringify(answers));
}

function fileOf(project: Project): string {
  return join(project.stateDir, 'learn', 'answers.json');
}
