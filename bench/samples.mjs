// Scars and source files for the benchmarks.
const scar = (front) => `---\nlevel: block\n${front}\n---\n# A lesson\n\nUse the project's helper instead.\n`;

export const TYPESCRIPT_PATTERNS = [
  'console.log($$$)',
  'eval($A)',
  '$A.forEach(async ($$$) => $B)',
  'JSON.parse(JSON.stringify($A))',
  'new Date($A, $B)',
  'fetch($URL)',
  '$A.query($B + $C)',
  'setTimeout($A, 0)',
  'process.exit($$$)',
  '$A as any',
];
export const PYTHON_PATTERNS = [
  'print($$$)',
  'eval($A)',
  'yaml.load($A)',
  'datetime.now()',
  '$M.objects.filter($$$).update($$$)',
  'requests.get($URL)',
  '$C.execute($A % $B)',
  'time.sleep($A)',
  'os.system($A)',
  'json.loads(json.dumps($A))',
];

/** Every file holds the words of the first of each pair, in a call that plainly differs. For the second it must be parsed. */
const NEEDS_TREE = {
  'new Date($A, $B)': 'new Date() - $B',
  'fetch($URL)': 'fetch($URL, { signal })',
  '$A.query($B + $C)': '$A.query($B, [$C, $D])',
  'datetime.now()': 'datetime.now($A) - $B',
  'requests.get($URL)': 'requests.get($URL, $A) or $B',
  '$C.execute($A % $B)': '$C.execute($A, ($B,))',
};
export const needingTrees = (patterns) => patterns.map((pattern) => NEEDS_TREE[pattern] ?? pattern);

const codeFronts = (typescript, python) => [
  ...typescript.map((pattern) => `language: typescript\nmatch:\n  code: '${pattern}'`),
  ...python.map((pattern) => `language: python\nmatch:\n  code: '${pattern}'`),
];
export const CODE_FRONTS = codeFronts(TYPESCRIPT_PATTERNS, PYTHON_PATTERNS);
export const TREE_FRONTS = codeFronts(needingTrees(TYPESCRIPT_PATTERNS), needingTrees(PYTHON_PATTERNS));

export const scarFiles = (fronts) =>
  Object.fromEntries(fronts.map((front, index) => [`.scars/rule-${index}.md`, scar(front)]));

/** 100 scars: 20 on syntax trees, 50 regexes and 30 commands. */
export function hundredScars() {
  const count = (length, make) => Array.from({ length }, (_, index) => make(index));
  const fronts = [
    ...TREE_FRONTS,
    ...count(45, (index) => `paths: ['src/**']\nmatch:\n  text: '\\blegacy${index}Call\\s*\\('`),
    ...count(5, (index) => `match:\n  text: '(?i)total\\s*=\\s*${index}\\.\\d+'`),
    'match:\n  command: npm install',
    ...count(
      29,
      (index) =>
        `match:\n  command:\n    run: ${['git', 'npm', 'make', 'docker'][index % 4]} task${index}\n    flags: [--force]`,
    ),
  ];
  return scarFiles(fronts);
}

/** Ten lines a function. */
export function typescriptFile(lines, seed = 0) {
  const one = (n) => `export async function loadOrder${n}(id: string, options: Options): Promise<Order> {
  const response = await fetch(\`/orders/\${id}\`, { signal: options.signal });
  const order = JSON.parse(await response.text()) as Order;
  if (order.items.length > ${n}) {
    order.total = order.items.reduce((sum, item) => sum + item.price, 0);
  }
  await database.query('select id from orders where id = $1', [id]);
  return { ...order, seen: new Date() };
}

`;
  return Array.from({ length: lines / 10 }, (_, index) => one(seed + index)).join('');
}

export function pythonFile(lines, seed = 0) {
  const one = (n) => `def load_order_${n}(order_id, cursor):
    response = requests.get(f"/orders/{order_id}", timeout=5)
    order = json.loads(response.text)
    if len(order["items"]) > ${n}:
        order["total"] = sum(item["price"] for item in order["items"])
    cursor.execute("select id from orders where id = %s", [order_id])
    order["seen"] = datetime.now(timezone.utc)
    return order


`;
  return Array.from({ length: lines / 10 }, (_, index) => one(seed + index)).join('');
}

/** Files of 200 lines, half in each language. */
export function sourceTree(files) {
  const entry = (_, index) => {
    const name = `src/part${index % 30}/module${index}`;
    return index % 2 ? [`${name}.py`, pythonFile(200)] : [`${name}.ts`, typescriptFile(200)];
  };
  return Object.fromEntries(Array.from({ length: files }, entry));
}

/** Commits that each rewrite a function in three of the files of `tree`. Every 50th also makes a mistake. */
export function history(tree, count) {
  const texts = { ...tree };
  const names = Object.keys(tree);
  return Array.from({ length: count }, (_, commit) => {
    const touched = [0, 1, 2].map((step) => names[(commit * 37 + step * 101) % names.length]);
    for (const name of touched) {
      const lines = texts[name].split('\n');
      const isPython = name.endsWith('.py');
      const fresh = (isPython ? pythonFile : typescriptFile)(10, 1000 + commit)
        .split('\n')
        .slice(0, 10);
      if (commit % 50 === 0) fresh[9] = isPython ? `print(${commit})` : `console.log(${commit});`;
      lines.splice((commit % 20) * 10, 10, ...fresh);
      texts[name] = lines.join('\n');
    }
    return [`Change ${commit}`, Object.fromEntries(touched.map((name) => [name, texts[name]]))];
  });
}
