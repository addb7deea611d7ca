import type { Shape } from '../mistake.js';
import { changedEquality, comparisonToCall } from './comparison.js';
import { declaredType } from './declared-type.js';
import { missingAwait, uncheckedResult } from './dropped-result.js';
import { defaultMissesNull, missingFallback, unhandledThrow } from './fallback.js';
import { earlyExit, enclosingGuard, guardInChain, joinedGuard } from './guard.js';
import { safeLookup } from './lookup.js';
import { lostThis } from './lost-this.js';
import { missingArgument } from './missing-argument.js';
import { missingKey } from './missing-key.js';
import { rewritten } from './rewritten.js';
import { swappedCall } from './swapped-call.js';
import { truthTest } from './truth-test.js';
import { wrapped } from './wrap.js';
import { harmfulSetting, wrongConstant, wrongMember } from './wrong-value.js';

/** The more particular first: an edit belongs to the first shape whose rule tells its two sides apart. */
export const SHAPES: readonly Shape[] = [
  declaredType,
  missingAwait,
  lostThis,
  truthTest,
  safeLookup,
  comparisonToCall,
  changedEquality,
  guardInChain,
  joinedGuard,
  enclosingGuard,
  earlyExit,
  defaultMissesNull,
  missingFallback,
  unhandledThrow,
  uncheckedResult,
  wrapped,
  swappedCall,
  missingArgument,
  missingKey,
  harmfulSetting,
  wrongMember,
  wrongConstant,
  rewritten,
];
