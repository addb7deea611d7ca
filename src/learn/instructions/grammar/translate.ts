// Rules in other languages use a handful of words around their code. Those words are put into English, and the one
// grammar reads the result. A word that is left untranslated reads as a condition, so the rule is declined.
import { phrases } from './pattern.js';

interface Glossary {
  /** Shows that the text is in this language. */
  sign: RegExp;
  entries: [RegExp, string][];
}

/** Each value lists the spellings of its key. Earlier keys go first. */
function spaced(sign: string, table: Record<string, string>): Glossary {
  const whole = (source: string, flags: string): RegExp => new RegExp(`(?<!\\p{L})(?:${source})(?!\\p{L})`, flags);
  const entries = Object.entries(table).map(([english, source]): [RegExp, string] => [whole(source, 'giu'), english]);
  return { sign: whole(sign, 'iu'), entries };
}

const TERMS = String.raw`(§\d+(?:[ ,/やと]{1,4}§\d+){0,7}) ?`;

const GLOSSARIES: Glossary[] = [
  spaced(phrases('spanish-or-portuguese').source, {
    'before committing': 'antes d[eo] (?:cada |hacer |fazer |todo )?(?:o |un )?commit(?:ar|ear)?',
    'before pushing': 'antes d[eo] (?:cada |hacer |fazer )?(?:o |un )?push',
    'instead of': 'en (?:vez|lugar) de|em vez d[eoa]|ao invés d[eoa]|no lugar d[eoa]',
    never: 'nunca|jamás|jamais|não|prohibido|proibido|no(?= (?:us|utili|ejecut|edit|modifi|toqu|toc|hag|hac|corr))',
    avoid: 'evit[ae]r?',
    always: 'siempre|sempre',
    commit: '(?:hagas|hacer|faça|fazer) commits?',
    push: '(?:hagas|hacer|faça|fazer) push',
    use: 'us[ae]s?|usar|utili[zc][ae][sr]?|hagas|hacer|faça|fazer',
    prefer: 'prefiere|prefira|preferir',
    run: 'ejecut[ae][sr]?|execut[ae]r?|rod[ae]r?|corr[ae][sr]?',
    edit: 'edit[ae][sr]?|modifi(?:ques?|car)|alter[ae]r?|toques|tocar|mexa em',
    directly: 'directamente|diretamente|direc?to|a mano|manualmente|à mão',
    files: '(?:los |os )?(?:archivos|arquivos)',
    because: 'porque|pois',
    or: 'ni|nem|ou|o(?= §)(?<=§\\d+ o)',
    on: '(?:en|a) la rama|(?:na|para a) branch',
    in: 'en|em|dentro de',
  }),
  spaced("jamais|toujours|interdit|[ée]vite[rz]|au lieu de|plutôt que|ne pas|n'utilise[rz]?|utilise[rz]|avant de", {
    'before committing': 'avant (?:de |chaque |tout )commit(?:t?er)?',
    'instead of': 'au lieu de|plutôt que',
    'never $1': "n(?:e |')(\\p{L}+) (?:jamais|pas)",
    never: 'ne (?:jamais|pas)|jamais|pas(?= §)|interdit',
    no: 'pas de',
    avoid: '[ée]vite[rz]?',
    always: 'toujours',
    use: 'utilise[rz]?',
    run: 'lance[rz]?|exécute[rz]?',
    edit: 'modifie[rz]?|édite[rz]?|touche[rz]? à',
    directly: 'directement|à la main|manuellement',
    or: 'ni|ou',
    in: 'dans',
  }),
  spaced('niemals|nie|nicht|immer|verboten|statt|keine?', {
    'before committing': 'vor (?:jedem|dem) commit',
    'never $2 $1':
      '(§\\d+) (?:niemals|nie|nicht) (?:direkt |manuell |von hand )?(verwenden|benutzen|nutzen|ausführen|bearbeiten|ändern)',
    '$2 $1': '(§\\d+) (verwenden|benutzen|nutzen|ausführen|bearbeiten|ändern)',
    'instead of': '(?:an)?statt',
    never: '(?:verwende|benutze|nutze) (?:niemals|nie)|niemals|nie|nicht|keine?',
    'is forbidden': 'ist verboten',
    always: 'immer',
    use: 'verwenden?|benutzen?|nutzen?',
    run: 'ausführen',
    edit: 'bearbeiten|ändern',
    or: 'oder',
  }),
  spaced('[а-я]{2,}', {
    'before committing': 'перед (?:каждым )?коммитом',
    'instead of': 'вместо',
    never: 'никогда не|нельзя|запрещено|(?:а )?не',
    always: 'всегда|только',
    use: 'использ\\p{L}+|делай(?:те)?',
    run: 'запус\\p{L}+|выполня\\p{L}+',
    edit: 'редактир\\p{L}+|трога\\p{L}+|(?:из)?меня\\p{L}+',
    directly: 'напрямую|вручную|руками',
    or: 'или|и',
    in: 'в',
  }),
  {
    sign: /[\u3040-\u9fff\uac00-\ud7af]/,
    entries: [
      [/[。！]/g, '. '],
      [/[，、]/g, ', '],
      [/[：；（）]/g, ' — '],
      [
        new RegExp(
          `${TERMS}(?:[はをの] ?)?(?:直接|手動で)?(?:編集|変更)(?:は)?(?:禁止|しない(?:こと|でください|で)?)`,
          'g',
        ),
        ' never edit $1 — ',
      ],
      [
        new RegExp(`${TERMS}(?:[はをの] ?)?(?:絶対に|直接)?(?:${phrases('never-use-after').source})`, 'g'),
        ' never use $1 — ',
      ],
      [/(§\d+) ?(?:ではなく|の代わりに|대신),? ?(§\d+) ?(?:[をの]使\S*|사용)?/g, ' use $2 instead of $1 '],
      [/コミット(?:する)?前に(?:必ず)? ?(§\d+) ?を実行\S*/g, ' always run $1 before committing '],
      [/提交(?:代[码碼])?之?前/g, ' before committing, '],
      [/而不是|而非/g, ' instead of '],
      [/(?:永[远遠]|[绝絕][对對])?(?:禁止|[严嚴]禁|不要|不得|不允[许許]|[请請切]勿|[别別](?=用))/g, ' never '],
      [/避免/g, ' avoid '],
      [/必[须須]|始[终終]|一律|[统統]一|[请請]/g, ' always '],
      [/直接|手[动動]/g, ' directly '],
      [/使?用(?= *§)/g, ' use '],
      [/[运運执執]行/g, ' run '],
      [/修改|[编編][辑輯]/g, ' edit '],
      [/(?<=§\d+) ?(?:[类類]型|目[录錄]下?|文件[夹夾]?|命令|函[数數])(?:的文件)?/g, ' '],
      [/或者?|和/g, ' or '],
    ],
  },
];

export function translate(masked: string): string {
  const entries = GLOSSARIES.filter(({ sign }) => sign.test(masked)).flatMap((glossary) => glossary.entries);
  return entries.reduce((text, [foreign, english]) => text.replace(foreign, english), masked);
}
