export const append = <Key, Value>(lists: Map<Key, Array<Value>>, key: Key, value: Value): void => {
  if (lists.get(key)?.push(value) === undefined) lists.set(key, [value])
}

/** Values by key, in their given order. Those without a key are left out. */
export const groupBy = <Value>(
  values: Iterable<Value>,
  keyOf: (value: Value) => string | undefined,
): Map<string, Array<Value>> => {
  const groups = new Map<string, Array<Value>>()
  for (const value of values) {
    const key = keyOf(value)
    if (key !== undefined) append(groups, key, value)
  }
  return groups
}

/** Computes once for each object, and keeps the result as long as the object lives. */
export const memoize = <Input extends object, Output>(
  compute: (input: Input) => Output,
): ((input: Input) => Output) => {
  const known = new WeakMap<Input, Output>()
  return (input) => {
    const kept = known.get(input)
    if (kept !== undefined || known.has(input)) return kept as Output
    const output = compute(input)
    known.set(input, output)
    return output
  }
}

/**
 * As `memoize`, for objects that are often dropped soon, such as syntax trees. The result is kept in a hidden property
 * of the object, which must not be frozen. A WeakMap would hold on to both until the next full garbage collection.
 */
export const memoizeBriefly = <Input extends object, Output>(
  compute: (input: Input) => Output,
): ((input: Input) => Output) => {
  const result = Symbol()
  return (input: Input & { readonly [result]?: Output }) => {
    if (!(result in input)) Object.defineProperty(input, result, { value: compute(input) })
    return input[result] as Output
  }
}

/** Computes once for each text, and keeps the results as long as the returned function lives. */
export const memoizeByText = <Output>(compute: (text: string) => Output): ((text: string) => Output) => {
  const known = new Map<string, Output>()
  return (text) => {
    if (!known.has(text)) known.set(text, compute(text))
    return known.get(text) as Output
  }
}

/** Joins lists, several times faster than `Array.prototype.flat`. */
export const concat = <Value>(lists: ReadonlyArray<ReadonlyArray<Value>>): Array<Value> =>
  // Each argument of a call takes room on the stack.
  lists.length > 10_000 ? lists.flat() : ([] as Array<Value>).concat(...lists)

/** The last value of each key, in the order in which the keys first occur. */
export const distinctBy = <Value>(values: ReadonlyArray<Value>, keyOf: (value: Value) => string): Array<Value> => [
  ...new Map(values.map((value) => [keyOf(value), value])).values(),
]

/** A table to look up a user's text in: unlike a plain object, it has no row for `constructor` or `__proto__`. */
export const lookupTable = <Value>(rows: Readonly<Record<string, Value>>): Readonly<Record<string, Value>> =>
  Object.setPrototypeOf(rows, null) as typeof rows
