import { quote } from '../../address/address'
import { formatPath } from '../../address/attribute-path'
import { holdsUnknown, isPlanArray, isPlanObject, UNKNOWN, type PlanValue } from '../../plan/plan-value'
import type { ValueChange } from '../analysis'

const LONGEST = 2000

function write(value: PlanValue, out: { text: string }): void {
  if (out.text.length > LONGEST) return
  if (value === UNKNOWN) out.text += '(known after apply)'
  else if (typeof value === 'string') out.text += quote(value.slice(0, LONGEST))
  else if (isPlanArray(value)) {
    out.text += '['
    for (const [index, item] of value.slice(0, LONGEST).entries()) {
      out.text += index > 0 ? ', ' : ''
      write(item, out)
    }
    out.text += ']'
  } else if (isPlanObject(value)) {
    const entries = Object.entries(value)
      .filter(([, item]) => item !== null)
      .slice(0, LONGEST)
    for (const [index, [key, item]] of entries.entries()) {
      out.text += `${index > 0 ? ',' : '{'} ${formatPath([key]) === key ? key : quote(key)} = `
      write(item, out)
    }
    out.text += entries.length > 0 ? ' }' : '{}'
  } else out.text += String(value)
}

/** As HCL, on one line, cut short if it is long. */
function displayValue(value: PlanValue): string {
  const out = { text: '' }
  write(value, out)
  return out.text.length > LONGEST ? `${out.text.slice(0, LONGEST)}…` : out.text
}

export function valueChange(
  before: PlanValue | undefined,
  after: PlanValue | undefined,
  visibility: 'shown' | 'withheld' | 'secret',
): ValueChange {
  const show = (value: PlanValue | undefined): string | undefined =>
    visibility !== 'shown' || value === undefined || value === null || value === UNKNOWN
      ? undefined
      : displayValue(value)
  return {
    before: show(before),
    after: show(after),
    unknown: holdsUnknown(after) || undefined,
    secret: visibility === 'secret' || undefined,
  }
}
