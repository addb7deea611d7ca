import { check } from '../../../src/index.js';
import { commitSource } from '../../../src/learn/fixes/commit-source.js';
import { Past } from '../../../src/learn/past.js';
import { openProject } from '../../../src/project/project.js';
import { loadScars } from '../../../src/project/scars.js';
import { formatScar } from '../../../src/scar/write.js';

export async function learnFrom(repo, options = { commit: 'HEAD' }) {
  const project = openProject(repo.options);
  const catalog = await loadScars(project);
  const past = new Past(project, catalog.config, {});
  const { drafts, declined } = await commitSource.find({ project, catalog, past, options, quick: false });
  const proposals = drafts.map((d) => ({ ...d, markdown: formatScar(d.scar) }));
  for (const p of proposals) repo.write({ [`.scars/${p.id}.md`]: p.markdown });
  return { proposals, declined };
}

/** The files among `files` in which the project's scars find something. */
export async function flagged(repo, files) {
  repo.write(files);
  const { findings } = await check(repo.options);
  return [...new Set(findings.map(({ path }) => path))].sort();
}
