import { messageOf, type Problem } from '../errors.js';
import { layerOf, loadLayers, mergeLayers } from '../project/layers.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { displayPath, displayProblems } from '../project/scars.js';
import { approveScripts, isTrusted, scriptFiles } from '../project/scripts/trust.js';
import { withLock } from '../project/user-files.js';

export interface ScarScriptFile {
  scar: string;
  /** The script, then the local modules that it imports. */
  files: { path: string; text: string }[];
  trusted: boolean;
}

export interface TrustOptions extends ProjectOptions {
  /** Asked about each script that is new or has changed. Without it, nothing is approved. */
  approve?: (script: ScarScriptFile) => boolean | Promise<boolean>;
}

export interface TrustResult {
  scripts: ScarScriptFile[];
  problems: Problem[];
}

/** Lists the scripts of `script` scars, and lets those that `approve` accepts run until they change. */
export async function trust(options: TrustOptions = {}): Promise<TrustResult> {
  const project = openProject(options);
  const result: TrustResult = { scripts: [], problems: [] };
  const approved = new Map<string, Map<string, string>>();
  const layers = await loadLayers(project);
  for (const scar of mergeLayers(layers).scars) {
    const owner = layerOf(layers, scar).project;
    for (const { file } of scar.triggers.filter((trigger) => trigger.kind === 'script')) {
      try {
        const texts = scriptFiles(owner, file);
        const files = [...texts].map(([path, text]) => ({ path: displayPath(project, path), text }));
        const script = { scar: scar.id, files, trusted: approved.has(file) || isTrusted(owner, file) };
        if (!script.trusted && (await options.approve?.(script))) approved.set(file, texts);
        result.scripts.push({ ...script, trusted: script.trusted || approved.has(file) });
      } catch (error) {
        result.problems.push(...displayProblems(project, [{ file: scar.file, message: messageOf(error) }]));
      }
    }
  }
  if (approved.size > 0) await withLock(project, 'the trust list', () => approveScripts(project, approved));
  return result;
}
