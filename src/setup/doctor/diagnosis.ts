export interface Diagnosis {
  /** What was looked at: `scars`, `project`, `git hooks`, `speed` or an agent's name. */
  area: string;
  /** `fail` means that something which should be checked is not. */
  status: 'ok' | 'warn' | 'fail';
  message: string;
  fix?: string;
}

export type Observation = Omit<Diagnosis, 'area'>;

export const ok = (message: string): Observation => ({ status: 'ok', message });
export const warn = (message: string, fix: string): Observation => ({ status: 'warn', message, fix });
export const fail = (message: string, fix: string): Observation => ({ status: 'fail', message, fix });
