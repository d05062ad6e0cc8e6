import type { AddressParser } from '../../address/parse-address'
import { checkNesting } from '../limits'
import type { ResourceChange } from '../plan'
import { UNKNOWN, type PlanValue } from '../plan-value'
import { meaningOfSymbol, type ChangeFacts } from './change-header'
import type { LineReader } from './line-reader'
import { leadingScalar } from './scalar'
import { listDiff, markForcing, objectDiff, transition, valuesOf, type ValueDiff } from './value-diff'

/** Terraform 0.11 prints a resource as flat lines: `tags.Name: "old" => "new" (forces new resource)`. */

const HEADER = /^(-\/\+|<=|[-+~!]) +([\w.[\]-]{1,1000})((?: \([\w #]+\)){0,3})$/
const ATTRIBUTE = /^(?:[-+~!] +)?([^\s"][^"]{0,1000}?): +(?=["<])/
const INTERPOLATION = /\$\{\s*\w+[.(]/
const SIZE_KEYS = ['%', '#']

/** `sure` is false for a line that could as well be an item of a Markdown list. */
export function peekLegacyHeader(
  lines: LineReader,
  addresses: AddressParser,
): { facts: ChangeFacts; sure: boolean } | undefined {
  const [, symbol, text = '', notes = ''] = HEADER.exec(lines.peek()) ?? []
  const { action, order } = meaningOfSymbol(symbol) ?? {}
  const address = action && addresses.instance(text.replace(/\.(\d+)$/, '[$1]'))
  if (!address) return undefined
  const replaceReason = notes.includes('tainted')
    ? 'replace_because_tainted'
    : 'replace_because_cannot_update'
  const facts = {
    address,
    action,
    order,
    reason: action === 'replace' ? replaceReason : undefined,
    deposedKey: /\((deposed[^)]*)\)/.exec(notes)?.[1],
  }
  return { facts, sure: action === 'replace' || ATTRIBUTE.test(lines.peek(1)) }
}

/** An empty string is how 0.11 shows "not set", and `${…}` is an expression that it could not yet evaluate. */
function readLeaf(source: string): ValueDiff {
  const old = leadingScalar(source)
  const arrow = /^ +=> +/.exec(old.rest)
  const next = arrow ? leadingScalar(old.rest.slice(arrow[0].length)) : old
  const set = (value: PlanValue | undefined): PlanValue | undefined => (value === '' ? undefined : value)
  const before = arrow ? set(old.diff.before) : undefined
  const after = set(next.diff.after)
  const pending = typeof after === 'string' && after !== before && INTERPOLATION.test(after)
  const diff = {
    ...transition(old.diff, next.diff),
    before,
    after: pending ? UNKNOWN : after,
  } satisfies ValueDiff
  return next.rest.includes('(forces new resource)') ? markForcing(diff) : diff
}

interface Leaf {
  readonly steps: readonly string[]
  readonly diff: ValueDiff
}

function isSize({ steps }: Leaf, depth: number): boolean {
  return steps.length === depth + 1 && SIZE_KEYS.includes(steps[depth] ?? '')
}

function groupByStep(leaves: readonly Leaf[], depth: number, isMap: boolean): Map<string, Leaf[]> {
  const groups = new Map<string, Leaf[]>()
  for (const { steps, diff } of leaves) {
    // A map holds only strings, so the dots that follow belong to its key.
    const step = isMap ? steps.slice(depth).join('.') : (steps[depth] ?? '')
    const group = groups.get(step) ?? []
    group.push({ steps: isMap ? [] : steps, diff })
    groups.set(step, group)
  }
  return groups
}

function nest(leaves: readonly Leaf[], depth: number): ValueDiff {
  checkNesting(depth)
  const scalar = leaves.find(({ steps }) => steps.length <= depth)
  if (scalar) return scalar.diff
  const size = leaves.find((leaf) => isSize(leaf, depth))
  const isMap = size?.steps[depth] === '%'
  const groups = groupByStep(
    leaves.filter((leaf) => leaf !== size),
    depth,
    isMap,
  )
  const members = [...groups].map(([step, group]) => [step, nest(group, depth + 1)] as const)
  const isList = depth > 0 && !isMap && members.every(([step]) => /^~?\d+$/.test(step))
  // The elements of a set are numbered by their hash.
  const unplaced = members.findIndex(([step], index) => step !== String(index))
  const diff = isList
    ? listDiff(
        members.map(([, member]) => member),
        unplaced < 0 ? undefined : unplaced,
      )
    : objectDiff(members)
  if (size?.diff.after === UNKNOWN) {
    return {
      ...diff,
      after: UNKNOWN,
      forcing: size.diff.forcing.length + diff.forcing.length > 0 ? [[]] : [],
    }
  }
  return size?.diff.forcing.length && diff.forcing.length === 0 ? markForcing(diff) : diff
}

export function readLegacyChange(lines: LineReader, facts: ChangeFacts): ResourceChange {
  const leaves: Leaf[] = []
  lines.take()
  for (let match; (match = ATTRIBUTE.exec(lines.peek()));) {
    const diff = readLeaf(lines.take().slice(match[0].length))
    // `id` claims to force every replacement, and is only ever its effect.
    leaves.push({
      steps: (match[1] ?? '').split('.'),
      diff: match[1] === 'id' ? { ...diff, forcing: [] } : diff,
    })
  }
  return { ...facts, ...valuesOf(nest(leaves, 0), facts.action) }
}
