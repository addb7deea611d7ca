// Drafts as an agent would write them, saved outside the project.
import { tryDrafts } from '../../src/index.js';
import { scarFile } from '../support/repo.js';

const fence = (tag, text) => `\`\`\`${tag}\n${text}\n\`\`\`\n`;

export function draftText(front, tag, bad, good) {
  return `${scarFile(front)}\n## Bad\n${fence(tag, bad)}${good ? `\n## Good\n${fence(tag, good)}` : ''}`;
}

export function saveDraft(repo, id, ...parts) {
  const file = repo.path(`../${id}.md`);
  repo.write({ [file]: parts.length === 1 ? parts[0] : draftText(...parts) });
  return file;
}

export async function proofOf(repo, file, options = {}) {
  return (await tryDrafts({ ...repo.options, drafts: [file], ...options })).drafts[0];
}
