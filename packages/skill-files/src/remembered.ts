/**
 * Computes once for each object. The result is kept on the object: in a WeakMap it would outlive the young
 * generation, and the garbage collector would copy the text of every skill that is checked.
 */
export function remembered<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const slot = Symbol();
  return (key, ...rest) => {
    const holder = key as { [slot]?: Value };
    if (holder[slot] === undefined) Object.defineProperty(key, slot, { value: compute(key, ...rest) });
    return holder[slot] as Value;
  };
}
