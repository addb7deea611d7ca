// Everything exported here is a promise to keep: see docs/library.md.

export { type AuditOptions, type AuditResult, audit } from './audit.js';
export { type DemoOptions, type DemoResult, demo } from './demo/index.js';
export { type CheckOptions, check } from './enforce/check/check.js';
export { type LintOptions, lint } from './enforce/check/lint.js';
export type { CheckResult, ReportedFinding, Unreviewed } from './enforce/check/result.js';
export { loadReviewScars, type RecordedMiss, type RecordMissOptions, recordMiss } from './enforce/review/misses.js';
export { type ReflexOptions, reflexCheck } from './enforce/review/reflex.js';
export { type ReviewOptions, review } from './enforce/review/review.js';
export type { Action, Replacement } from './engine/actions.js';
export type { AgentEvent, ChangeEvent } from './engine/events.js';
export type { ScriptFinding } from './engine/world.js';
export { type Problem, ScarsError } from './errors.js';
export { type ExplainOptions, type ExplainResult, explain } from './hook/explain.js';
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
export { type ImportOptions, type ImportResult, importScars } from './import/index.js';
export { type AddResult, addStarters } from './keep/add.js';
export { type CreatedScar, type NewScarOptions, newScar } from './keep/create.js';
export {
  addLanguages,
  type LanguageStatus,
  type LanguagesResult,
  listLanguages,
  removeLanguages,
} from './keep/languages.js';
export { type ListResult, listScars } from './keep/list.js';
export type { PackChange, PackFileChange } from './keep/packs/changes.js';
export {
  type AddPacksOptions,
  addPacks,
  type PacksResult,
  removePacks,
  type UpdatePacksOptions,
  updatePacks,
} from './keep/packs/index.js';
export { type Move, type PromoteOptions, type PromoteResult, promote } from './keep/promote/index.js';
export type { NextMove } from './keep/promote/next.js';
export { type ShownScar, showScar } from './keep/show.js';
export { replayStarters, type StarterReplay } from './keep/starter-replay.js';
export { disableScar, enableScar, type SwitchResult } from './keep/switch.js';
export { type TrustOptions, type TrustResult, trust } from './keep/trust.js';
export type { DraftOptions } from './learn/authored.js';
export { type GapCluster, type GapsOptions, type GapsResult, gaps } from './learn/gaps/index.js';
export { type LearnOptions, type LearnResult, learn } from './learn/index.js';
export {
  type Coverage,
  declineLessons,
  type LessonBrief,
  type LessonsOptions,
  type LessonsResult,
  type ListedLesson,
  lessonBriefs,
  lessons,
} from './learn/lessons/index.js';
export { type PromptsPage, typedPrompts } from './learn/lessons/typed.js';
export type { ModelPlan } from './learn/model/index.js';
export type { DraftProof } from './learn/proof/index.js';
export type { Proposal } from './learn/proposals/proposal.js';
export { type ProposeOptions, propose, type TryOptions, type TryResult, tryDrafts } from './learn/try.js';
export { type LabelOptions, label } from './measure/label.js';
export { type LogOptions, type LogResult, log } from './measure/log/index.js';
export type { Fire } from './measure/log/read.js';
export type { ScarMiss } from './measure/misses.js';
export type { Rate } from './measure/rates.js';
export type { Recurrence } from './measure/recurrence.js';
export { type ScarStats, type StatsOptions, type StatsResult, stats } from './measure/stats.js';
export { type GapOptions, type GapResult, logGap } from './notice/gaps/add.js';
export type { Gap } from './notice/gaps/log.js';
export type { Stage } from './notice/gaps/stages.js';
export { type RetroOptions, retro } from './notice/retro/index.js';
export type { RetroPattern, RetroReport } from './notice/retro/types.js';
export type { ProjectOptions } from './project/project.js';
export type { ScarScript, ScriptContext, ScriptResult } from './project/scripts/protocol.js';
export { listStarters, type Starter } from './project/starters.js';
export type { Rewound } from './prove/rewind/index.js';
export { type RewindHit, type RewindOptions, type RewindResult, rewind } from './prove/rewind/index.js';
export { type TestOptions, type TestResult, testScars } from './prove/test.js';
export { syntaxTree, type TreeOptions, type TreeResult } from './prove/tree.js';
export {
  type DashboardOptions,
  type DashboardResult,
  dashboard,
} from './report/dashboard/index.js';
export type { Miss } from './scar/misses.js';
export type { Confidence, Evidence, Level, Severity } from './scar/types.js';
export type { FileChange } from './setup/change-set.js';
export type { Diagnosis } from './setup/doctor/diagnosis.js';
export { type DoctorResult, doctor } from './setup/doctor/index.js';
export { type InitOptions, init, type SetupResult } from './setup/init.js';
export { type UninstallOptions, uninstall } from './setup/uninstall.js';
