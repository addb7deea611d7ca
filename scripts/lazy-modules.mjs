// Every module of a bundle is set up at each start, and V8's code cache holds an entry for each of its functions, used
// or not. This plugin puts groups of modules inside a closure each, which costs nothing until it is first called.
// Unlike a bundle of its own, a group shares the rest of the bundle's modules, and its code cache.
import path from 'node:path';
import { build } from 'esbuild';

const OUTSIDE = 'outside:';
const OUTSIDE_IMPORT = new RegExp(`^import (?:[\\w\\s{},*$]+ from )?"${OUTSIDE}.*";\\n`, 'gm');
const EXPORTS = /^export \{([^}]*)\};\s*$/m;

/**
 * Each group is a list of files, of which other modules may import only functions. It also takes in whatever is
 * reached only through them. `options` are those of the build of `entry`.
 */
export async function lazyModules(entry, listed, options) {
  const { metafile } = await build({ ...options, entryPoints: [entry], write: false });
  const fileOf = (importer, specifier) =>
    metafile.inputs[nameOf(importer)]?.imports.find(({ original }) => original === specifier)?.path;
  // Where a package really lies is up to the package manager.
  const locate = (file) => {
    const found = Object.keys(metafile.inputs).find((input) => input === file || input.endsWith(`/${file}`));
    if (!found) throw new Error(`${file} is listed as lazy, and is not in the bundle of ${entry}.`);
    return found;
  };
  const groups = listed.map((files) => files.map(locate));
  const doors = groups.flat();

  const reach = (files) => {
    const reached = new Set(files);
    for (const file of reached)
      for (const { path: next } of metafile.inputs[file]?.imports ?? []) if (!doors.includes(next)) reached.add(next);
    return reached;
  };
  const reaches = [[entry], ...groups].map(reach);
  const isPrivate = (file) => !/^\w+:/.test(file) && reaches.filter((reached) => reached.has(file)).length === 1;
  const texts = await Promise.all(
    groups.map((files) => {
      const inside = new Set([...reach(files)].filter(isPrivate));
      return closureOf(files, (importer, specifier) => inside.has(fileOf(importer, specifier)));
    }),
  );

  return {
    name: 'lazy-modules',
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^${OUTSIDE}`) }, ({ path: name, kind }) => {
        const [importer, specifier] = name.slice(OUTSIDE.length).split('>');
        const from = path.resolve(importer);
        return bundler.resolve(specifier, { kind, importer: from, resolveDir: path.dirname(from) });
      });
      bundler.onResolve({ filter: /^\./ }, ({ path: specifier, importer }) => {
        const index = groups.findIndex((files) => files.includes(fileOf(importer, specifier)));
        return index === -1 ? undefined : { path: String(index), namespace: 'group' };
      });
      bundler.onLoad({ filter: /./, namespace: 'group' }, ({ path: index }) => ({ contents: texts[index] }));
    },
  };
}

const nameOf = (file) => path.relative('.', file).replaceAll(path.sep, '/');

/** One module: the group's imports, its code in a closure, and a stand-in for each function that it exports. */
async function closureOf(files, isInside) {
  const leaveOthersOutside = {
    name: 'leave-others-outside',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path: specifier, importer }) =>
        importer === '<stdin>' || isInside(importer, specifier)
          ? undefined
          : { path: `${OUTSIDE}${nameOf(importer)}>${specifier}`, external: true },
      );
    },
  };
  const { outputFiles } = await build({
    stdin: { contents: files.map((file) => `export * from './${file}';`).join(''), resolveDir: process.cwd() },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
    plugins: [leaveOthersOutside],
  });
  const [{ text }] = outputFiles;
  const functions = EXPORTS.exec(text)[1]
    .split(',')
    .map((item) => item.trim().split(' as '))
    .map(([inner, name = inner]) => ({ inner, name }))
    .filter(({ inner }) => new RegExp(`^(?:async )?function ${inner}\\(`, 'm').test(text));
  return [
    ...(text.match(OUTSIDE_IMPORT) ?? []),
    'var $loaded;',
    `function $load() {\n${text.replace(OUTSIDE_IMPORT, '').replace(EXPORTS, '')}`,
    `return [${functions.map(({ inner }) => inner)}];\n}`,
    ...functions.map(
      ({ name }, index) =>
        `function $${index}(...args) { return (0, ($loaded ??= $load())[${index}])(...args); }` +
        `export { $${index} as ${name} };`,
    ),
  ].join('\n');
}
