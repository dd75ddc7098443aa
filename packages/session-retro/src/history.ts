/** A number that stands for a text: 52 bits, and never 0. */
export function fingerprint(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995) ^ (high >>> 15);
  }
  return (high >>> 12) * 2 ** 32 + ((low ^ (low >>> 15)) >>> 0) + 1;
}

/**
 * Remembers the records of the sessions read so far, so that a fork's copy of them counts once. There can be
 * millions, and a `Set` would take five times the memory of this table.
 */
export function createHistory() {
  let slots = new Float64Array(2 ** 14);
  let size = 0;

  function slotOf(key: number): number {
    const mask = slots.length - 1;
    let slot = key & mask;
    while (slots[slot] !== 0 && slots[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  function add(key: number): void {
    const slot = slotOf(key);
    if (slots[slot] === key) return;
    slots[slot] = key;
    if (++size < slots.length * 0.75) return;
    const old = slots;
    slots = new Float64Array(old.length * 2);
    for (const kept of old) if (kept !== 0) slots[slotOf(kept)] = kept;
  }

  return {
    /** How many of a session's first events came from another. An event with no key has 0. */
    inherited(keys: readonly number[]): number {
      let count = 0;
      for (const [index, key] of keys.entries()) {
        if (key === 0) continue;
        if (slots[slotOf(key)] !== key) break;
        count = index + 1;
      }
      return count;
    },
    remember(keys: readonly number[]): void {
      for (const key of keys) if (key !== 0) add(key);
    },
  };
}
