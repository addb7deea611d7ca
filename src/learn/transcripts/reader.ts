import type { CommandTriggerSpec, ConditionSpec } from '../../scar/schema.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { ShellCall } from './calls.js';
import type { ErrorComplaint } from './complaints.js';

export interface Misuse {
  /** The same for the same mistake. */
  title: string;
  id: string;
  /** Any may fire. Those of one title add up. */
  commands: CommandTriggerSpec[];
  /** Lets the scar lapse by itself once the command would work. */
  unless?: ConditionSpec;
  /** What is wrong, and as much of the remedy as is certain. */
  message: string;
  /** True of the machine's tools, and so in every project on it. */
  machineWide: boolean;
  /** True of this user alone, and so never the team's scar. */
  personal?: boolean;
  /** The message is no help without what worked instead. */
  needsRecovery?: boolean;
  /** The share of its failures that it may have worked as well. Default: none. Only where the remedy costs nothing. */
  toleratedShare?: number;
  /** So many different commands must have failed, to show that the fault is in their shape. */
  leastVariants?: number;
  /** It holds only while this path is ignored, or while no folder within this one has its name. */
  premise?: { ignored: string } | { onlyAtRoot: string };
  bad: string;
  good: string;
}

/** Reads one kind of complaint. Undefined when it is not about this invocation. */
export type MisuseReader = (invocation: Invocation, complaint: ErrorComplaint, call: ShellCall) => Misuse | undefined;

/** Words from a transcript go into globs and examples only when they are this plain. */
export const PLAIN = /^[\w@.+][\w@.+:/-]*$/;
