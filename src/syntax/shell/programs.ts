// What is known of common programs. In a list of options, `|` joins the spellings of one option, `=` marks one that
// takes a value, `?` one whose value can only be attached, and `@` one whose value is the folder to act in.

import { WHOLE_GIT_OPTIONS } from './git/options.js';

const GREP = 'e|regexp= f|file= m|max-count= A|after-context= B|before-context= C|context=';
const GH_TEXT = 't|title= b|body= F|body-file= B|base= H|head= a|assignee= l|label= m|milestone= r|reviewer= d|draft';
export const COMPOSE = 'f|file= p|project-name= profile= env-file= project-directory= ansi= progress=';
const MYSQL = 'e|execute= h|host= u|user= P|port= D|database= p|password?';
const PYTHON_INDEX = 'i|index-url= extra-index-url= index= r|requirement= c|constraint= e|editable= U|upgrade';

/** By program, and by program and subcommand. A subcommand's options replace those of the same name. */
export const OPTIONS: Record<string, string> = {
  git: 'C@ c= git-dir= work-tree= namespace= config-env= super-prefix= attr-source= h|help',
  ...WHOLE_GIT_OPTIONS,
  'git checkout-index': 'f|force a|all',
  'git clone': 'b|branch= o|origin= c|config= depth=',
  'git config': 'f|file= blob= t|type= default= l|list comment= value=',
  'git filter-branch': 'tree-filter= index-filter= msg-filter= env-filter= commit-filter= f|force',
  'git diff': 'S= G= U? C? staged|cached output=',
  'git grep': `${GREP} c`,
  'git log': 'n|max-count= S= G= L= grep= author= since= until= C? c',
  'git mv': 'f|force n|dry-run',
  'git pull': 'r|rebase s|strategy= X= f|force no-verify',
  gh: 'R|repo= h|help',
  'gh api': 'X|method= f|raw-field= F|field= H|header= q|jq= t|template= input=',
  'gh issue': GH_TEXT,
  'gh pr': `${GH_TEXT} subject= json= q|jq=`,
  glab: 'R|repo= t|title= d|description= m|message= l|label= b|target-branch=',
  npm:
    'C|prefix@ w|workspace= registry= loglevel= cache= userconfig= ' +
    'tag= omit= include= g|global D|save-dev f|force h|help',
  pnpm: 'C|dir@ F|filter= reporter= loglevel= registry= workspace-concurrency= g|global D|save-dev r|recursive h|help',
  yarn: 'cwd@ workspace= registry= D|dev h|help',
  bun: 'cwd@ F|filter= c|config= e|eval= t= g|global d|D|dev h|help',
  pip: `${PYTHON_INDEX} python= proxy= cache-dir= t|target= h|help`,
  uv: `${PYTHON_INDEX} directory@ project= p|python= group= extra= package= cache-dir= config-file= color= h|help`,
  poetry: 'C|directory@ P|project= G|group= E|extras= h|help',
  pytest: 'k= m= p= c= o= n|numprocesses= W= r= x|exitfirst maxfail= tb= ignore= deselect= rootdir= h|help',
  python: 'c= m= W= X=',
  cargo: 'C@ Z= config= color= manifest-path= p|package= F|features= target= j|jobs= bin= h|help',
  go: 'C@ run= tags= o= count= timeout= ldflags= bench= coverprofile= p=',
  make: 'C|directory@ f|file|makefile= I= o= W= j|jobs? n|dry-run|just-print',
  just: 'f|justfile= d|working-directory@ n|dry-run',
  mise: 'C|cd@ E|env= j|jobs= n|dry-run',
  docker: 'H|host= c|context= config= l|log-level=',
  'docker compose': `${COMPOSE} v|volumes`,
  kubectl: 'n|namespace= context= kubeconfig= cluster= user= s|server= f|filename= l|selector= o|output= c|container=',
  helm: 'n|namespace= kube-context= kubeconfig= f|values= set=',
  terraform: 'chdir@ var= var-file= target=',
  aws: 'profile= region= output= endpoint-url= query= dryrun|dry-run',
  curl: 'X|request= H|header= d|data= o|output= u|user= F|form= A= w= m= k|insecure L|location s|silent f|fail',
  psql: 'c|command= d|dbname= h|host= p|port= U|username= f|file= v=',
  mysql: MYSQL,
  mariadb: MYSQL,
  rm: 'r|R|recursive f|force',
  cp: 'r|R|recursive a|archive f|force n|no-clobber t|target-directory= T|no-target-directory S|suffix=',
  mv: 'f|force n|no-clobber t|target-directory= T|no-target-directory S|suffix=',
  install: 'm|mode= o|owner= g|group= d|directory t|target-directory= T|no-target-directory',
  ln: 's|symbolic f|force t|target-directory=',
  chmod: 'R|recursive',
  chown: 'R|recursive',
  kill: 's= n=',
  pkill: 'f|full P|parent= F|pidfile= u= g= s= signal=',
  tee: 'a|append',
  touch: 'c|no-create d|date= r|reference= t=',
  truncate: 's|size= r|reference= c|no-create',
  head: 'n|lines= c|bytes=',
  tail: 'n|lines= c|bytes= s= pid= f|follow?',
  cut: 'd|delimiter= f|fields= c|characters= b|bytes=',
  sort: 'o|output= k|key= t|field-separator= S= T=',
  diff: 'x|exclude= I= U= label=',
  less: 'p|pattern= x=',
  bat: 'l|language= r|line-range= H= style= theme=',
  base64: 'w|wrap= o|output=',
  xxd: 'l= s= c= g=',
  od: 'A= t= N= j=',
  grep: `${GREP} include= exclude= exclude-dir= d= r|R|recursive q|quiet l|files-with-matches c|count`,
  rg: `${GREP} g|glob= iglob= t|type= T|type-not= r|replace= j= M= max-depth= sort= q|quiet l|files-with-matches c|count`,
  awk: 'F= v= f|file= i|include=',
  sed: 'e|expression= f|file= i|in-place? n|quiet|silent E|r|regexp-extended l=',
  perl: 'e|E= i? I? M? m? F?',
  jq: 'f|from-file indent= arg|argjson|rawfile|slurpfile=',
};

export const PROGRAM_ALIASES: Record<string, string> = {
  pip3: 'pip',
  'py.test': 'pytest',
  pnpx: 'pnpm dlx',
  yarnpkg: 'yarn',
  'docker-compose': 'docker compose',
  gmake: 'make',
  gsed: 'sed',
  gawk: 'awk',
  egrep: 'grep',
  fgrep: 'grep',
  gradlew: 'gradle',
  mvnw: 'mvn',
};

/** The first spelling is the one that the others mean. */
export const SUBCOMMAND_ALIASES: Record<string, string> = {
  npm:
    'install|i|add|in|ins|inst|isntall uninstall|un|remove|rm|r|unlink update|up|upgrade ' +
    'run|run-script test|t|tst exec|x ci|clean-install',
  pnpm: 'install|i remove|rm|un|uninstall update|up|upgrade run|run-script test|t|tst',
  bun: 'install|i add|a remove|rm',
  cargo: 'test|t build|b check|c run|r remove|rm',
  git: 'add|stage',
  mise: 'run|r exec|x',
};

export function lookUp(table: Record<string, string>, key: string): string | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
