import type { Command } from '@commander-js/extra-typings';

interface CommandModule {
  register(program: Command): void;
}

type Stages = Record<string, Record<string, () => Promise<CommandModule>>>;

/** Commands by stage, in the order of the help page. Each is loaded only when it is used. */
export const COMMANDS: Stages = {
  'Set up': {
    init: () => import('./commands/init.js'),
    uninstall: () => import('./commands/uninstall.js'),
    doctor: () => import('./commands/doctor.js'),
    demo: () => import('./commands/demo.js'),
    import: () => import('./commands/import.js'),
    languages: () => import('./commands/languages.js'),
    trust: () => import('./commands/trust.js'),
  },
  Notice: {
    retro: () => import('./commands/retro.js'),
    gap: () => import('./commands/gap.js'),
    gaps: () => import('./commands/gaps.js'),
  },
  Learn: {
    lessons: () => import('./commands/lessons.js'),
    propose: () => import('./commands/propose.js'),
    learn: () => import('./commands/learn.js'),
    new: () => import('./commands/new.js'),
    add: () => import('./commands/add.js'),
    'record-miss': () => import('./commands/record-miss.js'),
  },
  Prove: {
    try: () => import('./commands/try.js'),
    explain: () => import('./commands/explain.js'),
    test: () => import('./commands/test.js'),
    rewind: () => import('./commands/rewind.js'),
  },
  Enforce: {
    hook: () => import('./commands/hook.js'),
    check: () => import('./commands/check.js'),
    'check-diff': () => import('./commands/check-diff.js'),
    review: () => import('./commands/review.js'),
    lint: () => import('./commands/lint.js'),
  },
  Measure: {
    log: () => import('./commands/log.js'),
    label: () => import('./commands/label.js'),
    stats: () => import('./commands/stats.js'),
    dashboard: () => import('./commands/dashboard.js'),
    audit: () => import('./commands/audit.js'),
  },
  Keep: {
    list: () => import('./commands/list.js'),
    show: () => import('./commands/show.js'),
    disable: () => import('./commands/disable.js'),
    enable: () => import('./commands/enable.js'),
    update: () => import('./commands/update.js'),
    remove: () => import('./commands/remove.js'),
    promote: () => import('./commands/promote.js'),
  },
};
