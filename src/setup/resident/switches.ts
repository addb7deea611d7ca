import type { Environment } from '../../project/home.js';

export const isOff = (value: string | undefined): boolean => /^(?:off|0|false)$/i.test(value ?? '');

/** Only the installed command names its caller. */
export function wantsResident({ SCARS, SCARS_RESIDENT, SCARS_CALLER }: Environment): boolean {
  return process.platform !== 'win32' && SCARS_CALLER !== undefined && !isOff(SCARS_RESIDENT) && !isOff(SCARS);
}
