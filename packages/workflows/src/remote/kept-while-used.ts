const idleMs = 60_000;

/** Things that are costly to set up, by key. Each is closed once nothing has used it for a while. */
export function keptWhileUsed<T>(close: (value: T) => void) {
  const entries = new Map<string, { value: T; users: number; timer?: NodeJS.Timeout }>();

  function drop(key: string): void {
    const entry = entries.get(key);
    entries.delete(key);
    if (entry) close(entry.value);
  }

  return {
    async use<Result>(key: string, open: () => T, work: (value: T) => Promise<Result>): Promise<Result> {
      const entry = entries.get(key) ?? { value: open(), users: 0 };
      entries.set(key, entry);
      clearTimeout(entry.timer);
      entry.users++;
      try {
        return await work(entry.value);
      } finally {
        if (--entry.users === 0) entry.timer = setTimeout(drop, idleMs, key).unref();
      }
    },
    closeAll(): void {
      for (const key of entries.keys()) drop(key);
    },
  };
}
