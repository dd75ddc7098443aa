export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** The item, if there is exactly one. */
export function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Like `Promise.all`, but lets work in flight finish before it fails, so that nothing paid for is dropped. */
export async function settleAll<T>(promises: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
