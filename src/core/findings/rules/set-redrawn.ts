import { placeOfArgument } from '../../config/place'
import { isPlanArray, planChild } from '../../plan/plan-value'
import { code, counted } from '../../prose'
import { attributeSchema, storesAsWritten } from '../../providers'
import { groupBy } from '../../remember'
import type { Instance } from '../../trace'
import { isSame, keysOfBoth, membersOf, type Members } from '../../values'
import type { Draft, Rule } from '../rule'

interface Redrawn extends Members {
  readonly instance: Instance
  readonly name: string
}

/** The sets in which the plan prints blocks as removed and added that stay as they are. */
function redrawnIn(instance: Instance): Redrawn[] {
  return keysOfBoth(instance.planned, undefined).flatMap((name) => {
    const before = planChild(instance.refreshed, name)
    const after = planChild(instance.planned, name)
    if (!isPlanArray(after) || isSame(before, after)) return []
    const members =
      (attributeSchema(instance.address, [name])?.shape ?? 'set') === 'set'
        ? membersOf(before, after)
        : undefined
    if (!members || members.added.length + members.removed.length === 0) return []
    return members.kept.some((block) => !after.some((other) => isSame(block, other)))
      ? { ...members, instance, name }
      : []
  })
}

function tally({ added, removed, kept }: Members): string {
  const some = (count: number, done: string): string[] =>
    count > 0 ? [`${counted(count, 'block')} ${count === 1 ? 'is' : 'are'} ${done}`] : []
  const edited = Math.min(added.length, removed.length)
  const changes = [
    ...some(added.length - edited, 'added'),
    ...some(removed.length - edited, 'removed'),
    ...some(edited, 'changed or exchanged'),
  ]
  return `${changes.join(', ')}, and ${kept.length === 1 ? '1 stays as it is' : `${kept.length} stay as they are`}`
}

export const setRedrawn: Rule = {
  id: 'set-redrawn',
  find(trace) {
    const updated = trace.told.filter(
      ({ action, address }) => action === 'update' && !storesAsWritten(address.type),
    )
    const fought = new Set(
      trace
        .hazardsOf('contested')
        .flatMap(({ occurrences }) => [...occurrences.values()].map(({ owner }) => owner)),
    )
    const all = updated.filter((instance) => !fought.has(instance)).flatMap(redrawnIn)
    return [...groupBy(all, ({ instance, name }) => `${instance.address.block} ${name}`).values()].flatMap(
      (some): Draft[] => {
        const [first] = some
        if (!first) return []
        const body = trace.configOf(first.instance)?.body
        return [
          {
            title: 'The plan prints more of a set than changes',
            message: `In ${code(first.name)} of ${code(first.instance.address.text)}, ${tally(first)}. The blocks of a set have no identity, so Terraform prints those that stay as removed and added again.`,
            fix: 'The blocks that stay need no fix. Most providers send only the difference; where the cloud takes the set as a whole, it gets the same blocks back.',
            place: body && placeOfArgument(body, [first.name]),
            warnsOf: some.map(({ instance }) => instance),
          },
        ]
      },
    )
  },
}
