import { helpWith } from '../../project/threads.js';
import { tryingFiles } from './files.js';

await helpWith(tryingFiles);
