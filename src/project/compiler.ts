export { compilePattern } from '../syntax/regex/compile.js';
