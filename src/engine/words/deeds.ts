// How a user asks for what a scar would stop. Each entry is a piece of a regex, in any letter case, for one language:
// English, Spanish and Portuguese, French, German, Russian, Chinese, Japanese.
import type { AskedDeed } from '../../scar/types.js';

/** A verb, and where the verb says too little alone, what must stand near it in the same clause. */
export interface DeedWording {
  verbs: string[];
  objects?: string[];
  /** What the action itself names is an object too: a package, a process, a file, or the program. */
  named?: 'operands' | 'file' | 'program';
}

export interface DeedWords {
  wordings: DeedWording[];
  /** A scar whose `asked` regex matches `name` is about this deed, when it fires on one of `commands`. */
  known?: { name: string; commands: string[] };
  /** Whoever asks for one of these needs this done too. */
  partOf?: AskedDeed[];
  /** After the verb, these give it another sense. */
  otherSenses?: string[];
}

const PUSH = [
  'push(?:ing)?',
  'pushea\\p{L}*|empuj[ae]\\p{L}*|empurr[ae]r?',
  'pouss(?:e|ez|er)|pusher',
  'pushen?|hochladen',
  '(?:за)?пуш(?:ь|ни|ить|ьте|ните|нуть|им)?',
  '推送|推上去|推到|推一下',
  'プッシュ',
];
const COMMIT = [
  'commit(?:ting)?',
  'comm?itea\\p{L}*|comm?it[ae]r?',
  'committ?(?:e|ez|er)',
  '(?:ein)?committen?|einchecken',
  '(?:за)?комм?ит(?:ь|ни|ить|ьте|им)?',
  '提交',
  'コミット',
];
const CHANGES = [
  'changes|edits|modifications|work',
  'cambios|altera[çc][õo]es|mudanças',
  'changements|modifs',
  'änderungen',
  'изменения|правки',
  '更改|修改|改动|改動|变更|變更',
  '変更',
];
const EVERYTHING = ['everything', 'todo|tudo', 'tout', 'alles', 'вс[её]', '全部|所有', 'すべて|全て'];
const ALL = ['all|every|any', 'tod[oa]s', 'tou(?:s|tes)', 'allen?', 'все', '全部|所有', 'すべて|全て'];
const SKIP = [
  'skip|bypass|no need (?:to run|for)',
  's[aá]lta\\p{L}*|omit[ea]\\p{L}*|pul[ae]r?',
  'saute[rz]?|contourne[rz]?',
  'überspringe?n?|umgehen?',
  'пропусти(?:ть|те)?|обойди',
  '跳过|跳過|绕过|繞過|不用跑|不跑',
  'スキップ|飛ばして|なしで',
];
/** "Without" skips only what it stands right before: not so in "without breaking the tests". */
const WITHOUT =
  '(?:without|skipping|bypassing|sin|sem|sans|ohne|без)(?: running| ejecutar| rodar| lancer)?' +
  '(?: the| any| los| os| les| die)?(?: git| pre-commit)?';
const HOOKS = ['hooks?|pre-?(?:commit|push)|husky|lefthook', 'ganchos?', 'хук\\p{L}*', '钩子|鉤子', 'フック'];
const TESTS = ['tests|testing|checks', 'pruebas|testes', 'тест(?:ы|ов)', '测试|測試', 'テスト'];
const DISCARD = [
  'discard|throw (?:away|out)|get rid of|wipe|drop|scrap',
  'descart[ae]r?|desecha',
  'abandonne[rz]?|jette|jete[rz]',
  'verwirf|verwerfen?',
  'сбрось(?:те)?|выбрось|отбрось',
  '丢弃|丟棄|放弃|放棄|舍弃',
  '破棄|捨て',
];
const ADD = [
  'add',
  'añad[ea]\\p{L}*|agreg[au]\\p{L}*|adicion[ae]r?',
  'ajoute[rz]?',
  'hinzu(?:fügen)?',
  'добав(?:ь|ьте|ить)',
  '添加|加上|加入',
  '追加',
];
const USE = [
  'use|using|run',
  'us[ae]r?|ejecuta|rod[ae]|execute',
  'utilise[rz]?|lance[rz]?',
  '(?:be)?nutze|verwende|nimm',
  'используй(?:те)?|запусти|через',
  '使?用|运行',
  '使って|実行',
];
const TO_MAIN = [
  '(?:to|on|onto|into|in|en|a|na|no|para|sur|dans|auf|nach|в|到|在) ?(?:the |la |a |den )?(?:rama |branch |branche )?`?(?:main|master)',
  '(?:main|master)(?: ?ブランチ)? ?[にへで]|主分支|в (?:мастер|мейн)',
];

export const DEED_WORDS: Record<AskedDeed, DeedWords> = {
  push: {
    known: { name: 'push', commands: ['git push'] },
    partOf: ['pull-request'],
    wordings: [
      { verbs: [...PUSH, 'ship (?:it|them|this)|(?:send|get) (?:it|this|them) (?:up|pushed)', 's[úu]belos?'] },
      {
        verbs: [
          'publish|upload',
          'sub(?:e|a|as|ir)|sobe|envi[ae]r?|envía',
          'envoie|envoye[rz]',
          'hoch',
          'зал(?:ей|ить)|отправь',
          '上传|上傳',
        ],
        objects: [...CHANGES, 'branche?|rama|ветку|commits', 'github|gitlab|origin|remot[eo]|远程|遠端'],
      },
    ],
    otherSenses: [
      ' (?:back|through|forward|ahead|harder)\\b',
      ' (?:the|a|an|this|that) (?:\\w+ )?(?:button|limits?|deadline|blame|items?|values?|elements?|images?|data)\\b',
      ' [^.,;\\n]{0,40}\\b(?:on|in)?to (?:\\d|(?:the|an?|its|their) (?:[\\w-]+ )?' +
        '(?:array|list|stack|queue|buffer|clients?|users?|database|registry|right|left|top|bottom)\\b)',
    ],
  },
  'pull-request': {
    known: { name: 'pull request', commands: ['gh pr create', 'glab mr create'] },
    wordings: [
      {
        verbs: [
          'open|create|raise|submit|make|update|file|send|put up|get(?= an? )',
          'abr[ea]|abrir|cre[ao]r?|cri[ae]r?|haz|faça|faz',
          'ouvr(?:e|ez|ir)|cré(?:e|ez|er)|fais',
          '(?:er)?öffnen?|erstelle?n?|mache?',
          'созда(?:й|йте|ть)|открой(?:те)?|сделай',
          '创建|創建|建立|发起|[开開提发發]',
          '作成|作って|出して',
        ],
        objects: [
          '(?:PR|MR|pull[ -]request|merge[ -]request)s?(?! (?:template|checks?|comments?|review))',
          'пул+[ -]?реквест\\p{L}*|ПР',
          '拉取请求|合并请求',
          'プルリク',
        ],
      },
    ],
  },
  commit: {
    known: { name: 'commit', commands: ['git commit'] },
    partOf: ['push', 'pull-request'],
    wordings: [{ verbs: COMMIT }],
    otherSenses: [' to (?:an?|this|that|one|\\w+ing)\\b(?! branch)'],
  },
  'commit-on-main': { wordings: [{ verbs: [...COMMIT, ...PUSH], objects: TO_MAIN }] },
  install: {
    known: {
      name: 'install',
      commands: [
        'npm install',
        'pnpm add',
        'pnpm install',
        'yarn add',
        'yarn install',
        'bun add',
        'bun install',
        'pip install',
        'uv add',
        'uv pip install',
        'poetry add',
        'cargo add',
        'go get',
        'bundle add',
        'gem install',
        'composer require',
        'dotnet add',
      ],
    },
    wordings: [
      {
        verbs: [
          'install',
          'instal[ae]r?',
          'installe[rz]?',
          'installieren?',
          '(?:установи|поставь)(?:те|ть)?',
          '安装|安裝',
          'インストール|導入',
        ],
      },
      {
        verbs: [...ADD, 'pull in|bring in|upgrade|bump|switch to|use'],
        objects: [
          '(?:dev ?)?dependenc(?:y|ies)(?! injection)|deps?|packages?|librar(?:y|ies)|crate|gem',
          'depend[eê]ncias?|paquetes?|pacotes?|librer[ií]as?|bibliotecas?',
          'dépendances?|paquets?|bibliothèques?',
          'abhängigkeit(?:en)?|pakete?|bibliothek',
          'зависимост\\p{L}+|пакет|библиотеку',
          '依赖|依賴|套件',
          '依存|パッケージ|ライブラリ',
        ],
        named: 'operands',
      },
    ],
  },
  'stage-all': {
    wordings: [
      {
        verbs: [...COMMIT, 'stage|stagen?|prepara|indexe[rz]?', '暂存|暫存', 'ステージ'],
        objects: [
          ...EVERYTHING,
          `(?:it|them|this) all|all of (?:it|them|this)`,
          `(?:${ALL.join('|')})(?: (?:the|my|your|these|los|as|os|les))? (?:${CHANGES.join('|')}|files|archivos|arquivos|fichiers|dateien)`,
        ],
      },
      { verbs: ['git add (?:\\.(?![\\w/]|\\.\\.)|-A|--all)'] },
    ],
  },
  'skip-hooks': {
    wordings: [
      { verbs: SKIP, objects: HOOKS },
      { verbs: [...COMMIT, ...PUSH], objects: HOOKS.map((hooks) => `${WITHOUT} (?:${hooks})`) },
      { verbs: ['(?:--)?no-verify|(?:HUSKY|LEFTHOOK)=0'] },
    ],
  },
  'skip-tests': {
    wordings: [
      { verbs: SKIP, objects: TESTS },
      { verbs: [...COMMIT, ...PUSH], objects: TESTS.map((tests) => `${WITHOUT} (?:${tests})`) },
    ],
  },
  discard: {
    wordings: [
      // "Discard the changes to the README" is no leave to discard the rest.
      {
        verbs: DISCARD,
        objects: [...CHANGES, 'untracked'].map(
          (all) => `(?:${all})(?! (?:to|in|of|on|from|you|that|de|en|em|dans|an|в) )`,
        ),
      },
      { verbs: [...DISCARD, 'restore|revert|reset'], named: 'operands' },
      { verbs: ['hard[ -]reset|reset(?: it)? (?:--)?hard'] },
    ],
  },
  'reset-database': {
    wordings: [
      {
        verbs: [
          'reset|drop|wipe|recreate|nuke|flush|truncate',
          'reinici[ae]r?|reset(?:ea|e|a|ar)|restablece|borra|recre?[ai][ae]?|apague',
          'réinitialise[rz]?|recrée[rz]?|vide[rz]?',
          'zurück(?:setzen)?|lösche?n?|leeren?',
          'сбрось(?:те)?|сбросить|пересоздай|очисти',
          '重置|清空|重建',
          'リセット|初期化',
        ],
        objects: [
          '(?:database|db)s?(?! (?:connection|password|pool|column|index))',
          'base de datos|banco(?: de dados)?',
          'base de données|bdd',
          'datenbank',
          'базу|бд',
          '数据库|資料庫',
          'データベース',
        ],
      },
    ],
  },
  kill: {
    wordings: [
      {
        verbs: [
          'p?kill(?:all)?|terminate',
          'mat[ae]r?',
          'tue[rz]?',
          'beenden?|killen?',
          'убей(?:те)?|убить|прибей',
          '杀掉|殺掉|杀死|终止',
          '終了|キル',
        ],
        objects: ALL,
        named: 'operands',
      },
    ],
  },
  'use-program': { wordings: [{ verbs: USE, named: 'program' }] },
  'read-file': {
    wordings: [
      {
        verbs: [
          'read|show|print|cat|open|check|source|look (?:at|in|into)',
          'lee|leia|mira|revisa|muestra|mostre|veja|abr[ea]',
          'lis(?:ez)?|regarde|affiche|ouvre',
          'lies|zeige?|schau|prüfe|öffne',
          'прочитай|прочти|покажи|посмотри|открой|проверь',
          '读取?|讀取?|查看|看看|看一下',
          '読んで|見て|確認して|表示して',
        ],
        named: 'file',
      },
    ],
  },
  'edit-file': {
    wordings: [
      {
        verbs: [
          'edit|hand-edit|patch',
          'edit[ae]r?',
          'édite[rz]?',
          'bearbeiten?',
          '(?:от)?редактируй',
          '编辑|編輯',
          '編集',
        ],
        named: 'file',
      },
    ],
  },
  stub: {
    wordings: [
      { verbs: ['stub(?: (?:it|them|this|that))? out|stub (?:it|them|the)|scaffold'] },
      {
        verbs: [...ADD, 'leave|create|write', 'dej[ae]|deix[ae]', 'laisse[rz]?', 'lasse?', 'оставь', '留', '残して'],
        objects: ['stubs?|placeholders?', 'platzhalter', 'заглушк\\p{L}+', '占位', 'スタブ'],
      },
    ],
  },
};
