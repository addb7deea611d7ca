export { extensionsOf, isInLanguages, languageNamed, languageOf } from '../languages/index.js';
