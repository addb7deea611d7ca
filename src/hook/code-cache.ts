export function loadCached<M>(name: string): { exports: M; save(): void } {
  return { exports: module.require(`./${name}`), save() {} };
}
