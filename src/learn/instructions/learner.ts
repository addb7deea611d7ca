import type { Learner } from '../learner.js';
import { compileInstructions } from './index.js';

/** The rules that the project's instruction files state. */
export const instructionsLearner: Learner = {
  option: 'instructions',
  byDefault: true,
  async find({ project, cache }) {
    const { rules, declined } = compileInstructions(project, cache);
    return {
      drafts: rules.map(({ scar, evidence }) => ({
        kind: 'check',
        source: 'instructions',
        scar,
        evidence,
        reason: 'Your instructions say so.',
      })),
      declined,
    };
  },
};
