// `scars audit` is two steps: one that changes the log, and a report that changes nothing.
import { type AuditCounts, type SettleOptions, settleLog } from './measure/audit/index.js';
import { type DashboardOptions, type DashboardResult, dashboard } from './report/dashboard/index.js';

export interface AuditOptions extends DashboardOptions, SettleOptions {}
export interface AuditResult extends DashboardResult, AuditCounts {}

/** Settles open outcomes, bounds the log, and writes the dashboard. */
export async function audit(options: AuditOptions = {}): Promise<AuditResult> {
  return { ...(await settleLog(options)), ...(await dashboard(options)) };
}
