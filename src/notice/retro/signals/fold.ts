const LATIN_ACCENTED = /[\u00c0-\u024f]/g;
/** Letters of the alphabets that put spaces between words. JavaScript's `\b` and `\w` know only ASCII. */
const LETTER = 'a-z0-9_\\u00c0-\\u1fff\\uac00-\\ud7af';
const BOUNDARY = `(?:(?<![${LETTER}])(?=[${LETTER}])|(?<=[${LETTER}])(?![${LETTER}]))`;
const PATTERN_TOKEN = /\\?['’]\??|\[['’`]+\]\??|\[(?:\\[\s\S]|[^\]\\])*\]|\\[\s\S]/g;

/** Text as cues see it. People drop accents and apostrophes when they type fast, so both sides lose them. */
export function foldText(text: string): string {
  if (!/[\u0080-\uffff]/.test(text)) return text.toLowerCase().replaceAll("'", '');
  return foldLetters(text.normalize('NFKC').toLowerCase()).replace(/['’´]/g, '');
}

/** A cue's regex, rewritten to match what `foldText` returns. */
export function foldPattern(source: string): string {
  const folded = foldLetters(source.normalize('NFC'));
  const isAscii = !/[\u0080-\uffff]/.test(folded.replaceAll('’', ''));
  return folded.replace(PATTERN_TOKEN, (token) => {
    if (/^(?:\\?['’]|\[['’`]+\])\??$/.test(token)) return '';
    if (isAscii) return token;
    if (token === '\\b') return BOUNDARY;
    return token === '\\w' ? `[${LETTER}]` : token;
  });
}

function foldLetters(text: string): string {
  return text
    .replace(LATIN_ACCENTED, (letter) => (letter === 'ß' ? 'ss' : letter.normalize('NFD').charAt(0)))
    .replaceAll('ё', 'е');
}
