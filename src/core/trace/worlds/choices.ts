import { decidedBy, joinAll, primitive, type Options, type Value } from '../../evaluate'
import type { Expression } from '../../hcl/syntax'
import type { InputSource } from '../model/sources'
import type { Choices } from './lens'
import type { Site } from './world-view'

/** Among more keys than this, one may give the old value by chance. */
const MOST_OPTIONS = 16

/** A condition or a key as a world with `choices` sees it. */
export function choose(
  { instead }: Choices,
  { module, file }: Site,
  value: Value,
  { kind, start, end }: Expression,
  options: Options,
): Value {
  if (value.kind !== 'primitive') return value
  // The same text in one module is one choice, since an edit of what it reads turns it everywhere.
  const text = kind === 'literal' ? `${file?.path}:${start}` : file?.text.slice(start, end)
  const others: InputSource[] = []
  for (const option of options()) {
    if (option === undefined || String(option) === String(value.value)) continue
    const name = `${module.address.path} ${text} ${option}`
    if (name === instead) return primitive(option, value.origin)
    const isCondition = typeof option === 'boolean'
    if (
      others.push({ kind: 'source', role: 'input', name, decider: value.origin, isCondition }) >= MOST_OPTIONS
    )
      return value
  }
  return decidedBy(value, joinAll(others))
}
