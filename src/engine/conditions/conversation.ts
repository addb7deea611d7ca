// Conditions on what the agent has done earlier.
import type { ConditionOf } from '../../scar/types.js';
import { type Globs, matchesGlobs } from '../../syntax/globs.js';
import { basename } from '../../syntax/paths.js';
import type { Step } from '../conversation.js';
import { describeGlobs, describeRun } from '../describe.js';
import { exitAsWanted } from '../runs/wanted.js';
import type { ConditionKind } from '../scope.js';
import { globRegex } from '../shell/disk.js';
import { describeTool, findInCall, hasName } from '../triggers/tool.js';
import { someHolds, type Truth } from '../truth.js';

export const read: ConditionKind<ConditionOf<'read'>> = {
  isAboutFile: false,
  needs: ['conversation', 'reads'],
  describe: ({ paths }) => `the agent has read ${describeGlobs(paths)}`,
  parses: () => [],
  holds: ({ paths }, _hit, { world }) =>
    someStep(world.steps?.(), (step) => {
      if (step.kind !== 'read') return false;
      if (!step.glob) return matchesGlobs(paths, step.path);
      return mayOverlap(paths, step.path) ? undefined : false;
    }),
};

export const used: ConditionKind<ConditionOf<'used'>> = {
  isAboutFile: false,
  needs: ['tools'],
  describe: ({ tool }) => `the agent has called ${describeTool(tool)}`,
  parses: () => [],
  holds: ({ tool }, _hit, { world }) =>
    someStep(world.steps?.(), (step) => {
      if (step.kind !== 'tool' || !hasName(tool, step)) return false;
      const matches = findInCall(tool, step).length > 0;
      // What was cut off could hold either regex.
      return step.cut && (matches ? tool.without : tool.input) ? undefined : matches;
    }),
};

export const failed: ConditionKind<ConditionOf<'failed'>> = {
  isAboutFile: false,
  needs: ['conversation'],
  describe: ({ commands }) => `${commands.map(describeRun).join(' or ')} has failed in this turn`,
  parses: () => [],
  holds({ commands }, _hit, scope) {
    const steps = scope.world.steps?.();
    return someStep(steps?.slice(steps.findLastIndex(({ kind }) => kind === 'prompt') + 1), (step) => {
      const exits = step.kind === 'run' ? commands.flatMap((wanted) => exitAsWanted(wanted, step, scope) ?? []) : [];
      return exits.includes('failed') || (exits.every((exit) => exit === 'passed') ? false : undefined);
    });
  },
};

function someStep(steps: readonly Step[] | undefined, holds: (step: Step) => Truth): Truth {
  return steps && someHolds(steps.map(holds));
}

/** Whether a shell's glob, as in `cat docs/*.md`, may have stood for one of the files that `paths` names. */
function mayOverlap(paths: Globs, glob: string): boolean {
  const names = globRegex([basename(glob)], false);
  return matchesGlobs(paths, glob) || paths.patterns.some((pattern) => names?.test(basename(pattern)) !== false);
}
