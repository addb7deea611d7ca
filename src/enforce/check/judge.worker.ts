import { helpWith } from '../../project/threads.js';
import { judgingFiles } from './threads.js';

await helpWith(judgingFiles);
