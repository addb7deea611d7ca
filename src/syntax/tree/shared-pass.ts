// Walking a tree costs far more than trying a rule on a node, so the queries of a file share one walk.
import type { NapiConfig } from '@ast-grep/napi';
import type { Node } from './parser.js';
import type { Rule } from './query.js';

/** A query made fit to stand beside others. */
interface Member {
  rule: Rule;
  utils: Record<string, Rule>;
  /** The metavariable that it binds, which tells its nodes from the others'. */
  tag: string;
  /** Every node that it matches is of one of these. */
  kinds: ReadonlySet<string>;
}

/** Tree-sitter's names for whole families of nodes. */
const SUPERTYPE = /^(?:_|(?:primary_)?(?:expression|type)$|statement$|declaration$|pattern$|parameter$)/;

const members = new WeakMap<NapiConfig, Member | undefined>();
let nextId = 0;

export class SharedPass {
  readonly #members: Map<NapiConfig, Member>;
  readonly #found: { node: Node; kind: string; index: number }[];

  /** It throws when ast-grep refuses any of `configs`. */
  constructor(root: Node, configs: readonly NapiConfig[]) {
    const entries = configs.flatMap((config) => {
      const member = memberOf(config);
      return member ? [[config, member] as const] : [];
    });
    this.#members = new Map(entries.length > 1 ? entries : []);
    const all = [...this.#members.values()];
    const config = {
      rule: { any: all.map(({ rule }) => rule) },
      utils: Object.assign({}, ...all.map(({ utils }) => utils)),
    };
    this.#found = (all.length > 0 ? root.findAll(config) : []).map((node) => {
      const kind = String(node.kind());
      return { node, kind, index: all.findIndex(({ kinds, tag }) => kinds.has(kind) && node.getMatch(tag) !== null) };
    });
  }

  /**
   * The nodes that `config` matches, or undefined when it needs a walk of its own. A node goes to the first query
   * that matches it, so the answer holds only if `mayMatch` rules out each that an earlier query took.
   */
  nodesOf(config: NapiConfig, mayMatch: (node: Node) => boolean): Node[] | undefined {
    const member = this.#members.get(config);
    if (!member) return undefined;
    const own = [...this.#members.keys()].indexOf(config);
    if (
      this.#found.some(
        ({ node, kind, index }) => index < 0 || (index < own && member.kinds.has(kind) && mayMatch(node)),
      )
    )
      return undefined;
    return this.#found.flatMap(({ node, index }) => (index === own ? node : []));
  }
}

function memberOf(config: NapiConfig): Member | undefined {
  if (!members.has(config)) members.set(config, toMember(config));
  return members.get(config);
}

function toMember({ rule, utils = {}, constraints }: NapiConfig): Member | undefined {
  // Constraints apply to a whole rule, and a util with parameters cannot simply be renamed.
  const isPlain = !constraints && Object.keys(utils).every((name) => /^[\w-]+$/.test(name));
  const kinds = isPlain ? kindsOf(rule as Rule, utils as Record<string, Rule>, []) : undefined;
  if (!kinds) return undefined;
  const tag = `SCARS_QUERY_${nextId++}`;
  const renamed = (part: unknown): Rule =>
    JSON.parse(JSON.stringify(part), (key, value) =>
      key === 'matches' && typeof value === 'string' ? `${tag}-${value}` : value,
    );
  return {
    rule: { all: [renamed(rule), { pattern: `$$${tag}` }] },
    utils: Object.fromEntries(Object.entries(utils).map(([name, util]) => [`${tag}-${name}`, renamed(util)])),
    tag,
    kinds: new Set(kinds),
  };
}

/** Undefined when the rule does not plainly say. `entered` are the utils that led here. */
function kindsOf(rule: Rule, utils: Record<string, Rule>, entered: readonly string[]): string[] | undefined {
  const { kind, pattern, matches, any, all } = rule;
  const named = kind ?? (pattern as Rule | undefined)?.selector;
  if (typeof named === 'string' && /^[a-z_]+$/.test(named) && !SUPERTYPE.test(named)) return [named];
  const each = (rules: unknown): (string[] | undefined)[] =>
    Array.isArray(rules) ? rules.map((part) => kindsOf(part, utils, entered)) : [];
  const options = each(any);
  if (options.length > 0 && options.every((kinds) => kinds !== undefined)) return options.flat();
  const util = typeof matches === 'string' && !entered.includes(matches) ? utils[matches] : undefined;
  return each(all).find(Boolean) ?? (util && kindsOf(util, utils, [...entered, String(matches)]));
}
