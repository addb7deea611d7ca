import fs from 'node:fs';
import { hostNamed } from '../../../hosts/hosts.js';
import { COMMON_INSTRUCTION_FILE } from '../../../hosts/instruction-files.js';
import { blameLines } from '../../../project/git/blame.js';
import { isShallow } from '../../../project/git/run.js';
import { userHome } from '../../../project/home.js';
import { openProject, type Project } from '../../../project/project.js';
import { basename, dirname, within } from '../../../syntax/paths.js';
import { safeQuote } from '../../../syntax/secrets.js';
import { stemsOf } from '../cluster.js';
import type { Signals } from '../signals/index.js';
import type { RetroPattern, RuleStatus } from '../types.js';
import type { UnrankedPattern } from './unranked.js';
import { personalRuleFiles, projectRuleFiles, statementsIn, type WrittenRule } from './written-rules.js';

/** Dating a written line takes a run of `git blame`, so only the first few that cover a pattern are dated. */
const MOST_BLAMED = 4;
/** How many of a pattern's working folders are searched for instruction files. */
const MOST_FOLDERS = 20;
const RULE_CHARS = 200;

export interface RuleStanding {
  status: RuleStatus;
  rule?: NonNullable<RetroPattern['rule']>;
  /** The instruction file that a new rule would go in. */
  file: string;
}

/** Tells a missing rule from an ignored one, and from one that was added after the trouble. */
export class Rulebook {
  private readonly statements = new Map<string, WrittenRule[]>();
  private readonly stems = new Map<string, Set<string>>();

  constructor(private readonly context: { project: Project; all: boolean; signals: Signals }) {}

  standingOf(pattern: UnrankedPattern): RuleStanding {
    const { project, all } = this.context;
    const folders = [...new Set(pattern.occurrences.flatMap(({ conversation }) => conversation.cwd ?? []))].slice(
      0,
      MOST_FOLDERS,
    );
    const present = all ? folders.filter((folder) => fs.existsSync(folder)) : [];
    const projects = all ? present.map((cwd) => openProject({ cwd, env: project.env })) : [project];
    const own = projects.flatMap((one) => projectRuleFiles(one, folders));
    const file = targetFor(pattern, own, new Set(projects.map(({ stateDir }) => stateDir)).size > 1);
    const last = pattern.occurrences[0]?.moment.time ?? 0;
    const [earliest] = this.matchesIn([...new Set([...own, ...personalRuleFiles(project)])], pattern)
      .map((statement) => ({ statement, time: dateOf(project, statement, last) }))
      .sort((a, b) => (a.time ?? Number.MAX_VALUE) - (b.time ?? Number.MAX_VALUE));
    // A project that is no longer on this machine may have had the rule.
    if (!earliest) return { status: projects.some(({ root }) => fs.existsSync(root)) ? 'missing' : 'unknown', file };
    const { statement, time } = earliest;
    const rule = {
      file: safeQuote(displayPath(project, statement.file), RULE_CHARS),
      line: statement.line,
      text: safeQuote(statement.wrapped ?? statement.text, RULE_CHARS),
      date: time === undefined ? null : new Date(time).toISOString(),
    };
    return { status: time === undefined ? 'unknown' : time < last ? 'ignored' : 'addressed', rule, file };
  }

  private matchesIn(files: readonly string[], pattern: UnrankedPattern): WrittenRule[] {
    const statements = files.flatMap((file) => {
      if (!this.statements.has(file)) this.statements.set(file, statementsIn(file));
      return this.statements.get(file) ?? [];
    });
    const covers = (text: string | undefined): boolean =>
      text !== undefined && pattern.isCoveredBy(text, () => this.stemsIn(text));
    const whole = statements.filter(({ text }) => covers(text));
    return (whole.length > 0 ? whole : statements.filter(({ wrapped }) => covers(wrapped))).slice(0, MOST_BLAMED);
  }

  private stemsIn(text: string): Set<string> {
    const stems = this.stems.get(text) ?? new Set(stemsOf(this.context.signals.termsOf(text).join(' ')));
    this.stems.set(text, stems);
    return stems;
  }
}

/** When the line was written. Undefined when it is untracked or uncommitted, or a shallow clone hides the answer. */
function dateOf({ env }: Project, { file, line }: WrittenRule, lastOccurrence: number): number | undefined {
  const origin = blameLines(file, [line], env).get(line);
  const isHidden = origin?.isBoundary && origin.time >= lastOccurrence && isShallow({ root: dirname(file), env });
  return isHidden ? undefined : origin?.time;
}

function targetFor({ occurrences }: UnrankedPattern, files: readonly string[], spansProjects: boolean): string {
  const host = occurrences[0]?.conversation.host;
  const usual = host ? hostNamed(host).instructions.usual : COMMON_INSTRUCTION_FILE;
  const names = files.map((file) => basename(file));
  const existing = [usual, COMMON_INSTRUCTION_FILE].flatMap((wanted) =>
    names.filter((name) => name.toLowerCase() === wanted.toLowerCase()),
  );
  return spansProjects ? `your personal ${usual}` : (existing[0] ?? usual);
}

function displayPath({ root, env }: Project, file: string): string {
  const personal = within(userHome(env), file);
  return within(root, file) ?? (personal === undefined ? file : `~/${personal}`);
}
