import type { Place } from '../../config/place'
import { storesAsWritten } from '../../providers'
import type { Instance, Passage, Root } from '../../trace'
import type { Cause, Change } from '../analysis'
import { eventOf, titleOf } from '../cause-heading'
import { byHarm, harmOf } from '../danger'
import type { CauseEdit } from '../explanation'
import type { CauseGroup } from './cause-groups'
import type { Location } from '../../vocabulary'

/** A cause before its story is told, which takes the whole graph. */
export type UntoldCause = Omit<Cause, 'story'>

/** What is needed to name the parts of a trace by their numbers in the analysis. */
export interface Numbering {
  readonly changes: readonly Change[]
  change(instance: Instance): number | undefined
  replacement(instance: Instance): number | undefined
  output(instance: Instance): number | undefined
  failure(instance: Instance): number | undefined
  factsWith(root: Root): readonly number[]
  locate(place: Place | undefined): Location | undefined
  isInsideSecret(root: Root): boolean
  /** Takes secrets out of a name. */
  mask(text: string): string
}

export const ascending = (numbers: Iterable<number | undefined>): number[] =>
  [...new Set(numbers)].filter((one) => one !== undefined).sort((a, b) => a - b)

/** The instance, module instance or block that all of a cause's roots are at, or else the first one's name. */
function subjectOf(roots: readonly Root[], { instance, kind, detail }: Root): string {
  const { presence, address } = instance
  if (presence?.module !== undefined)
    return roots.every((root) => root.instance.presence?.module === presence.module)
      ? presence.module
      : presence.group
  if (roots.every((root) => root.instance === instance)) return address.text
  if (roots.every((root) => root.instance.address.block === address.block)) return address.block
  return kind === 'volatile' ? `${detail}()` : `${address.type}.${address.name}`
}

export const outermost = (passage: Passage): Passage => (passage.parent ? outermost(passage.parent) : passage)

/** Only the old text, or a provider that stores what it is given, shows that a differing value was edited. */
export function onlyDiffers({ kind, instance, edits }: Root): boolean {
  if (instance.change?.predicted) return false
  return kind === 'edited' && !edits?.length && !instance.declared && !storesAsWritten(instance.address.type)
}

function causeOf({ id, members, brings }: CauseGroup, numbers: Numbering): UntoldCause {
  const [{ root: told, start }] = members
  const like = members
    .map(({ root }) => root)
    .filter(
      ({ kind, instance }) =>
        kind === told.kind && instance.presence?.group === told.instance.presence?.group,
    )
  const event = 'event' in start ? start.event : undefined
  const bases = new Set(members.map((member) => ('event' in member.start ? undefined : member.start.basis)))
  const basis = (['base', 'value'] as const).find((one) => bases.has(one)) ?? 'guess'
  const written = 'event' in start ? undefined : start.passage
  // The keys of a sensitive value are a part of the secret.
  const passage =
    written && members.some(({ root }) => numbers.isInsideSecret(root)) ? outermost(written) : written
  const edit: CauseEdit | undefined = passage && {
    name: numbers.mask(passage.name),
    holder: passage.holder,
    kind: passage.kind,
    basis,
  }
  const isVariable = edit && told.kind === 'edited' && !edit.holder && edit.name.startsWith('var.')
  const subject = isVariable ? (/^var\.[^.[]+/.exec(edit.name)?.[0] ?? '') : subjectOf(like, told)
  // One text that several blocks differ in is no cloud's doing.
  const isInOneBlock = members.every(
    ({ root }) => root.instance.address.block === told.instance.address.block,
  )
  const instances = brings.map(({ instance }) => instance)
  const others = brings.filter(({ instance }) => instance.action !== 'replace' && !instance.declared)
  const untold = {
    replacements: ascending(instances.map((instance) => numbers.replacement(instance))),
    changes: ascending(others.map(({ instance }) => numbers.change(instance))),
    outputs: ascending(instances.map((instance) => numbers.output(instance))),
    failures: ascending(instances.map((instance) => numbers.failure(instance))),
  }
  const brought = instances.flatMap((instance) => numbers.changes[numbers.change(instance) ?? -1] ?? [])
  return {
    id: numbers.mask(passage?.id ?? id),
    kind: told.kind,
    title: edit
      ? titleOf(edit)
      : [subject, ...(told.kind === 'lookup-changed' ? (told.path ?? []) : [])].join('.'),
    event: isInOneBlock && onlyDiffers(told) ? 'Differs from the state' : eventOf(told.kind, edit),
    since: event && event.instance !== told.instance ? event.instance.address.text : undefined,
    unedited:
      event?.kind === 'unedited'
        ? {
            variables: [],
            ...event.outside,
            mayBeTheCloud: !event.level && !storesAsWritten(event.instance.address.type),
          }
        : undefined,
    subject,
    edit,
    location: numbers.locate('event' in start ? told.place : start.place),
    roots: ascending(members.map(({ root }) => numbers.change(root.instance))),
    rootFacts: [
      ...new Set([told, ...members.map(({ root }) => root)].flatMap((root) => numbers.factsWith(root))),
    ],
    ...untold,
    avoidable: brings.filter(({ instance, fixes }) => fixes && instance.action === 'replace').length,
    avoidableChanges: others.filter(({ fixes }) => fixes).length,
    harm: harmOf(brought, untold.failures.length),
  }
}

/** The most dangerous first, each with the group that it tells. */
export function causesOf(
  groups: readonly CauseGroup[],
  numbers: Numbering,
): { group: CauseGroup; cause: UntoldCause }[] {
  const seen = new Map<string, number>()
  return groups
    .map((group) => {
      const cause = causeOf(group, numbers)
      // Masking can make two ids the same.
      const count = (seen.get(cause.id) ?? 0) + 1
      seen.set(cause.id, count)
      return { group, cause: count > 1 ? { ...cause, id: `${cause.id} ${count}` } : cause }
    })
    .sort((a, b) => byHarm(a.cause.harm, b.cause.harm) || (a.cause.id < b.cause.id ? -1 : 1))
}
