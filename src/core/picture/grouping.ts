export type Some<Member> = [Member, ...Member[]]

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Member, Key>(
  members: Iterable<Member>,
  keyOf: (member: Member) => Key,
): Map<Key, Some<Member>> {
  const groups = new Map<Key, Some<Member>>()
  for (const member of members) {
    const key = keyOf(member)
    const group = groups.get(key)
    if (group) group.push(member)
    else groups.set(key, [member])
  }
  return groups
}

export function distinct<Value>(values: Iterable<Value | undefined>): Value[] {
  return [...new Set(values)].filter((value) => value !== undefined)
}

/** What every member has in common, if anything. */
export function shared<Member, Value>(
  members: readonly Member[],
  valueOf: (member: Member) => Value,
): Value | undefined {
  const values = new Set(members.map(valueOf))
  return values.size === 1 ? [...values][0] : undefined
}
