import { type ModelHost, openModel } from '../../hosts/model.js';
import { loadLayers, mergeLayers } from '../../project/layers.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import { rollUp } from '../log/rollup.js';
import { recordAudit } from '../reminder.js';
import { settleOpenFires } from '../settle.js';
import { judgeByModel } from './model.js';

export interface SettleOptions extends ProjectOptions {
  /** The agent's client that is to judge what the files cannot show. */
  model?: ModelHost;
  onProgress?: (status: string) => void;
}

export interface AuditCounts {
  /** Fires that got an outcome from the files as they are now. */
  settled: number;
  /** Fires that the model labelled. */
  model_labelled: number;
  /** Those of them that it called false alarms. */
  model_false_alarms: number;
  /** Fires that still have neither an outcome nor a label. */
  unknown: number;
}

/** Settles what can be settled, and only then rolls the log up, since a fire that is rolled up stays as it is. */
export async function settleLog(options: SettleOptions): Promise<AuditCounts> {
  const { model: host, onProgress } = options;
  const project = openProject(options);
  const model = host && { host, ask: openModel(host, project.env) };
  const layers = await loadLayers(project);
  const catalog = mergeLayers(layers);
  const { settled, open } = settleOpenFires(project, layers);
  const labels = model ? await judgeByModel(project, catalog.scars, open, model, onProgress) : [];
  rollUp(project);
  if (catalog.scars.length > 0) recordAudit(project);
  return {
    settled,
    model_labelled: labels.length,
    model_false_alarms: labels.filter(({ correct }) => !correct).length,
    unknown: open.length - labels.length,
  };
}
