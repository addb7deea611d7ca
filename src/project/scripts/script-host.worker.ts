// The process in which trusted scripts run.
import { pathToFileURL } from 'node:url';
import type { ScriptFinding } from '../../engine/world.js';
import { messageOf } from '../../errors.js';
import type { ScarScript, ScriptReply, ScriptRequest, ScriptResult } from './protocol.js';

process.on('message', async (request: ScriptRequest) => process.send?.(await run(request)));
process.on('disconnect', () => process.exit());

async function run({ file, event, context }: ScriptRequest): Promise<ScriptReply> {
  try {
    const { default: script } = (await import(pathToFileURL(file).href)) as { default?: ScarScript };
    if (typeof script !== 'function') return { error: 'has no function as its default export' };
    return { findings: [await script(event, context)].flat().flatMap(toFindings) };
  } catch (error) {
    return { error: `failed: ${messageOf(error).split('\n')[0]}` };
  }
}

function toFindings(result: ScriptResult): ScriptFinding[] {
  if (!result) return [];
  if (typeof result !== 'object') return [typeof result === 'string' ? { message: result } : {}];
  const { message, line } = result;
  return [
    { message: typeof message === 'string' ? message : undefined, line: Number.isInteger(line) ? line : undefined },
  ];
}
