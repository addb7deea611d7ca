// The functions of each language's own library that start a command or touch a file.
import type { InlineLanguage } from './tokens.js';

/**
 * `shell` takes a command line or a list of words, and `spawn` a program and then its arguments. `open` takes a path and
 * a mode. `path` joins its arguments, `split` cuts one into words, `same` returns it, and `import` names a module.
 * Any other does to its paths what that command would.
 */
export type Meaning =
  | 'shell'
  | 'spawn'
  | 'enter'
  | 'open'
  | 'read'
  | 'write'
  | 'append'
  | 'stream'
  | 'path'
  | 'split'
  | 'same'
  | 'import'
  | 'rm'
  | 'rm -r'
  | 'mv'
  | 'cp -r'
  | 'touch'
  | 'truncate';

/** Each is a regex on a function's full name. A method of a path is `Path.NAME`, and takes the path first. */
const FUNCTIONS: Record<InlineLanguage, Partial<Record<Meaning, string>>> = {
  python: {
    shell:
      'os.(system|popen)|subprocess.(run|call|check_call|check_output|Popen|getoutput|getstatusoutput)|' +
      'asyncio.create_subprocess_shell|pty.spawn|pexpect.(run|spawn)',
    spawn: 'asyncio.create_subprocess_exec',
    enter: 'os.chdir',
    open: '((io|codecs|builtins|Path).)?open',
    read: 'Path.read_(text|bytes)',
    write: 'Path.write_(text|bytes)',
    path: 'pathlib.(Posix)?Path|Path|os.path.join|Path.joinpath',
    split: 'shlex.split|Text.split',
    same: 'str|os.path.(abspath|realpath|expanduser)|Path.(resolve|absolute|expanduser)',
    import: '__import__|importlib.import_module',
    rm: 'os.(remove|unlink)|Path.unlink',
    'rm -r': 'shutil.rmtree',
    mv: 'os.(rename|replace)|shutil.move|Path.(rename|replace)',
    'cp -r': 'shutil.(copy|copy2|copyfile|copytree)',
    touch: 'Path.touch',
    truncate: 'os.truncate',
  },
  javascript: {
    shell: 'child_process.exec(Sync)?|(Bun|bun|zx|execa).\\$|\\$|Bun.spawn(Sync)?',
    spawn: 'child_process.(spawn|execFile)(Sync)?|execa(.execa(Sync)?)?',
    enter: '(process|Deno).chdir',
    open: 'fs.open(Sync)?',
    read: 'fs.(readFile(Sync)?|createReadStream)|Deno.read(Text)?File(Sync)?|Path.(text|json|bytes)',
    write: 'fs.writeFile(Sync)?|Deno.write(Text)?File(Sync)?|Bun.write',
    append: 'fs.appendFile(Sync)?',
    stream: 'fs.createWriteStream',
    path: 'path.(join|resolve)|Bun.file',
    split: 'Text.split',
    same: 'String|util.promisify',
    import: 'require|import',
    rm: 'fs.unlink(Sync)?',
    'rm -r': 'fs.rm(Sync)?|Deno.remove(Sync)?',
    mv: '(fs|Deno).rename(Sync)?',
    'cp -r': 'fs.(cp|copyFile)(Sync)?',
    truncate: 'fs.truncate(Sync)?',
  },
  ruby: {
    shell: '`|IO.popen',
    spawn: '((Kernel|Process).)?(system|exec|spawn)|Open3.(capture|popen)\\w+',
    enter: 'Dir.chdir',
    open: 'File.(open|new)',
    read: '(File|IO).(read|readlines|binread|foreach)',
    write: '(File|IO).(write|binwrite)',
    path: 'File.join',
    rm: 'File.(delete|unlink)|FileUtils.(rm|rm_f)',
    'rm -r': 'FileUtils.(rm_rf|rm_r|remove_dir)',
    mv: 'File.rename|FileUtils.(mv|move)',
    'cp -r': 'FileUtils.(cp|cp_r|copy)',
    touch: 'FileUtils.touch',
  },
  perl: {
    shell: '`',
    spawn: 'system|exec',
    enter: 'chdir',
    open: 'open',
    rm: 'unlink',
    'rm -r': 'rmtree|remove_tree',
    mv: 'rename',
  },
  php: {
    shell: '`|system|exec|shell_exec|passthru|popen|proc_open',
    enter: 'chdir',
    open: 'fopen',
    read: 'file_get_contents|readfile|file',
    write: 'file_put_contents',
    rm: 'unlink',
    mv: 'rename',
    'cp -r': 'copy',
  },
  awk: { shell: 'system' },
};

export function meaningsIn(dialect: InlineLanguage): (name: string) => Meaning | undefined {
  const rows = Object.entries(FUNCTIONS[dialect]).map(([meaning, names]) => ({
    meaning: meaning as Meaning,
    names: new RegExp(`^(?:${names.replaceAll('.', '\\.')})$`),
  }));
  return (name) => rows.find(({ names }) => names.test(name))?.meaning;
}
