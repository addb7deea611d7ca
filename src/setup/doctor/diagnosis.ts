export interface Diagnosis {
  /** What was looked at: `scars`, `project`, `git hooks`, `speed` or an agent's name. */
  area: string;
  /** `fail` means that something which should be checked is not. */
  status: 'ok' | 'warn' | 'fail';
  message: string;
  fix?: string;
}

export type Checkup = Omit<Diagnosis, 'area'>;

export const ok = (message: string): Checkup => ({ status: 'ok', message });
export const warn = (message: string, fix: string): Checkup => ({ status: 'warn', message, fix });
export const fail = (message: string, fix: string): Checkup => ({ status: 'fail', message, fix });
