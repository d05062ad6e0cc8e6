interface Table<K, V> {
  get(key: K): V | undefined
  set(key: K, value: V): unknown
}

/** The table's entry for a key, made on first use. */
export function remember<K, V>(table: Table<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = table.get(key)
  if (value === undefined) {
    value = make()
    table.set(key, value)
  }
  return value
}

const MOST_REMEMBERED = 10_000
const LONGEST_REMEMBERED = 200

/** For a function of a text, since a plan repeats a few short ones many thousands of times. Memory stays bounded. */
export function byText<V>(compute: (text: string) => V): (text: string) => V {
  const results = new Map<string, V>()
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return compute(text)
    let result = results.get(text)
    if (result === undefined) {
      if (results.size >= MOST_REMEMBERED) results.clear()
      results.set(text, (result = compute(text)))
    }
    return result
  }
}

export function append<K, V>(table: Table<K, V[]>, key: K, item: V): void {
  const list = table.get(key)
  if (list) list.push(item)
  else table.set(key, [item])
}

export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>()
  for (const item of items) append(groups, keyOf(item), item)
  return groups
}
