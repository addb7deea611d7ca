import type { Shape } from '../mistake.js';
import { declaredType } from './declared-type.js';
import { addedGuard } from './guard.js';
import { safeLookup } from './lookup.js';
import { missingArgument } from './missing-argument.js';
import { missingAwait } from './missing-await.js';
import { missingKey } from './missing-key.js';
import { swappedCall } from './swapped-call.js';
import { wrapped } from './wrap.js';

/** The more particular first. */
export const SHAPES: readonly Shape[] = [
  declaredType,
  missingAwait,
  safeLookup,
  addedGuard,
  wrapped,
  swappedCall,
  missingArgument,
  missingKey,
];
