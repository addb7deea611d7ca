import { helpWith } from '../project/threads.js';
import { readingFixes } from './fixes/commits.js';
import { searchingFiles } from './fixes/survey.js';

await helpWith(readingFixes, searchingFiles);
