// The plainest forms in Chinese, Japanese, Korean, Spanish, Portuguese, French, Italian, German and Russian.
// Each entry is a piece of a regex, in any letter case.

const TESTS = '\\b(?:tests?|pruebas|testes) (?:ya |ahora |agora |ora )?';

export const TRANSLATED_CLAIMS: Record<'tests' | 'build', string[]> = {
  tests: [
    '(?:测试|測試)(?:用例|案例)?[均都已全部也皆经經 ]{0,5}通[过過]',
    'テスト[はがもに]?、?(?:すべて|全て|全件)?(?:パス|成功|通過|合格|通り|通って)' +
      '(?:しました|ました|しています|います|済み|[。！]|$)',
    '테스트(?:[가는도를] | )?(?:모두 )?통과(?:했|합니다|[.!]|$)',
    `${TESTS}(?:pasan|pasaron|están (?:pasando|en verde))`,
    `${TESTS}(?:passam|passaram|estão passando)`,
    `${TESTS}(?:passent|sont (?:verts|au vert|passés)|réussissent)`,
    `${TESTS}passano`,
    `${TESTS}laufen (?:\\w+ ){0,2}(?:durch|erfolgreich|grün)`,
    `${TESTS}(?:(?:sind|waren) (?:\\w+ )?(?:grün|erfolgreich)|bestehen|bestanden)`,
    'тесты (?:успешно |теперь )?(?:проходят|прошли|пройдены|зел[её]ные)',
  ],
  build: [
    '(?:构建|構建|建置|编译|編譯)[均都已也 ]{0,3}(?:成功|通[过過])',
    'ビルド[はがもに]?成功(?:しました|しています|[。！]|$)',
    '빌드(?:[가는도에] | )?성공(?:했|합니다|[.!]|$)',
    'сборка (?:успешно )?(?:проходит|прошла)',
  ],
};

/** With one of these, a sentence is a condition, a plan or a denial. */
export const TRANSLATED_HEDGES = [
  '[未没沒不应應该該如若请請将將需待确確后後前]',
  '失[败敗]',
  'はず',
  'なら',
  'たら',
  'ません',
  'ください',
  '않',
  '못',
  '실패',
  '\\b(?:si|se|no|não|ne|pas|non|cuando|quando|quand|que)\\b',
  '\\b(?:nicht|wenn|sobald|falls|ob|dass)\\b',
  '(?:^|\\s)(?:не|если|когда|что)\\s',
];

/** Chinese puts these a few characters before what they deny. */
export const CHINESE_NEGATIONS = [
  '不要',
  '不用',
  '不必',
  '不需要?',
  '不准',
  '不许',
  '不能',
  '先不',
  '暂不',
  '暫不',
  '无需',
  '無需',
  '禁止',
  '[别別勿]',
];

/** The European languages put these a few words before it. */
export const EUROPEAN_NEGATIONS = [
  'no (?:lo )?(?:hagas|hagan|haga|hacer|subas)',
  'nunca',
  'sin',
  'não',
  'sem',
  'sans',
  'ne',
  'pas(?: de)?',
  'senza',
  'non',
  'nicht',
  'kein(?:en?)?',
  'nie(?:mals)?',
  'ohne',
  'не',
  'нельзя',
  'без',
];

/** After a negation, these make it "don't forget". */
export const FORGETS = ['oublie', 'esqueça', 'dimentic', 'vergessen', 'забудь'];

/** Japanese, Korean and German put these after it. */
export const TRAILING_NEGATIONS = [
  ' ?[はをも]?(?:まだ)?(?:し?ないで|しなくて|しません|せず|するな|不要|禁止)',
  ' ?[는은를]? ?(?:하지 ?(?:마|말)|금지)',
  '(?: (?!und )[^\\s,.;!?]+){0,3} nicht\\b',
];
