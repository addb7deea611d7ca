import type { Fields } from '../payload.js';
import { stringOf } from '../transcripts/json.js';
import type { Recorder } from '../transcripts/recorder.js';

interface Queued {
  id: string;
  text: string;
  /** Another record has given the same words. */
  told: boolean;
}

/**
 * Text typed while the agent works is queued. Newer clients write it again when they deliver it; older ones leave
 * only the queue's own records. Either way it must be read once.
 */
export class MidTurnQueue {
  private waiting: Queued[] = [];
  private delivered: Queued[] = [];
  private lastTold: string | undefined;

  constructor(private readonly recorder: Recorder) {}

  operate(record: Fields): void {
    const text = stringOf(record.content)?.trim();
    if (record.operation === 'enqueue') {
      this.waiting.push({ id: this.recorder.idOf(text ?? ''), text: text ?? '', told: false });
    } else if (record.operation === 'popAll') this.waiting = [];
    else {
      const taken = this.waiting.splice(
        Math.max(
          0,
          this.waiting.findIndex((item) => item.text === text),
        ),
        1,
      );
      if (record.operation === 'remove') this.delivered.push(...taken);
    }
  }

  /** Notes that another record holds `text`. False when the queue has just given it. */
  isNew(text: string): boolean {
    const words = text.trim();
    const queued = [...this.delivered, ...this.waiting].find((item) => !item.told && words.endsWith(item.text));
    if (queued) queued.told = true;
    const repeats = !queued && this.lastTold === words;
    this.lastTold = undefined;
    return !repeats;
  }

  /** Gives what was delivered with no record of its own. */
  flush(): void {
    if (this.delivered.length === 0) return;
    for (const { id, text, told } of this.delivered) {
      if (told || text.startsWith('/') || text.startsWith('{')) continue;
      this.recorder.message(id, text, { via: 'mid-turn' });
      this.lastTold = text;
    }
    this.delivered = [];
  }

  /** What is still waiting at the end was typed all the same. */
  finish(): void {
    this.delivered.push(...this.waiting);
    this.flush();
  }
}
