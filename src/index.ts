// Everything exported here is a promise to keep: see docs/library.md.

export { type CheckOptions, check } from './check/check.js';
export { type LintOptions, lint } from './check/lint.js';
export type { CheckResult, ReportedFinding } from './check/result.js';
export { type DemoOptions, type DemoResult, demo } from './demo/index.js';
export type { Action, Replacement } from './engine/actions.js';
export type { AgentEvent, ChangeEvent } from './engine/events.js';
export type { ScriptFinding } from './engine/world.js';
export { type Problem, ScarsError } from './errors.js';
export { type HookOptions, hook } from './hook/library.js';
export {
  type HookAnswer,
  type HookCall,
  type HookCallAt,
  type HookRequest,
  type HostAdapter,
  MESSAGE_MARK,
  type ToolCall,
  type ToolOutcome,
} from './hosts/adapter.js';
export { ADAPTERS } from './hosts/adapters.js';
export { type AdapterSample, type AdapterSpec, checkAdapter, type HostReaction } from './hosts/conformance.js';
export { type CreatedScar, type NewScarOptions, newScar } from './keep/create.js';
export { type ListResult, listScars, type ShownScar, showScar } from './keep/list.js';
export { type AddResult, addStarters, listStarters, type Starter } from './keep/starters.js';
export { disableScar, enableScar, type SwitchResult } from './keep/switch.js';
export { type TrustOptions, type TrustResult, trust } from './keep/trust.js';
export { type LearnOptions, type LearnResult, learn } from './learn/index.js';
export type { Proposal } from './learn/proposal.js';
export { type LabelOptions, label } from './measure/label.js';
export { type LogOptions, type LogResult, log } from './measure/log/index.js';
export type { Fire } from './measure/log/read.js';
export { type Move, type PromoteOptions, type PromoteResult, promote } from './measure/promote/index.js';
export { type ScarStats, type StatsOptions, type StatsResult, stats } from './measure/stats.js';
export type { ProjectOptions } from './project/project.js';
export type { ScarScript, ScriptContext, ScriptResult } from './project/scripts/protocol.js';
export { type RewindHit, type RewindOptions, type RewindResult, rewind } from './prove/rewind/index.js';
export { type TestOptions, type TestResult, testScars } from './prove/test.js';
export {
  type AuditOptions,
  type AuditResult,
  audit,
  type DashboardOptions,
  type DashboardResult,
  dashboard,
} from './report/dashboard/index.js';
export { type RetroOptions, retro } from './retro/index.js';
export type { RetroPattern, RetroReport } from './retro/types.js';
export { type GapOptions, type GapResult, logGap } from './review/gaps/add.js';
export { type GapCluster, type GapsOptions, type GapsResult, gaps } from './review/gaps/index.js';
export type { Gap } from './review/gaps/log.js';
export type { Stage } from './review/gaps/stages.js';
export { type ImportOptions, type ImportResult, importScars } from './review/import/index.js';
export { loadReviewScars, type RecordedMiss, type RecordMissOptions, recordMiss } from './review/misses.js';
export { type ReflexOptions, reflexCheck } from './review/reflex.js';
export { type ReviewOptions, review } from './review/review.js';
export type { Miss } from './scar/misses.js';
export type { Confidence, Evidence, Level, Severity } from './scar/types.js';
export type { Diagnosis } from './setup/doctor/diagnosis.js';
export { type DoctorResult, doctor } from './setup/doctor/index.js';
export type { FileChange } from './setup/draft.js';
export { type InitOptions, init, type SetupResult } from './setup/init.js';
export { type UninstallOptions, uninstall } from './setup/uninstall.js';
