/** The items by key, in order of first appearance. An item with no key is left out. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<unknown, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function largestFirst<Group extends readonly unknown[]>(groups: readonly Group[]): Group[] {
  return groups.toSorted((a, b) => b.length - a.length);
}
