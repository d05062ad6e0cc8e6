import { quote } from '../../src/core/address/address'

export type EditKind = 'literal' | 'setting' | 'lookup' | 'keys' | 'taint' | 'replace' | 'move'

/** Ends the name that a `moved` block says a resource had. A `move` gives it that name in the state. */
export const FORMER = '_former'

/** Where an edit takes effect, so that it can be narrowed to one instance at a time. */
export interface Reach {
  /** The name of a resource or data block. Names are unique in the whole configuration. */
  readonly block: string
  /** An expression for the address that is compared: the instance's own, or for `keys` its module's prefix. */
  readonly address: string
}

/** A piece of text that an edit changes. */
export interface Slot {
  readonly before: string
  readonly after: string
  /** Absent for a definition, such as a local's value, that takes effect only where it is read. */
  readonly reach?: Reach & { readonly value: string }
}

export interface Edit {
  readonly kind: EditKind
  readonly slots: Slot[]
  /** The other half of one change to the text, which is always made with it. */
  companion?: Edit
  /** For `taint`, `replace` and `move`: a block, and a draw that chooses among its instances. */
  readonly target?: { readonly block: string; readonly draw: number }
}

/** Files whose text holds a marker for each slot, and the edits that were chosen. */
export interface Scenario {
  readonly files: Readonly<Record<string, string>>
  readonly slots: readonly Slot[]
  readonly edits: readonly Edit[]
  /** The resources whose `triggers_replace.a` is under ignore_changes. */
  readonly ignoringFirstKey: readonly string[]
}

export function markerOf(index: number): string {
  return `«${index}»`
}

function render(scenario: Scenario, textOf: (slot: Slot) => string): Record<string, string> {
  const fill = (_marker: string, index: string): string => {
    const slot = scenario.slots[Number(index)]
    return slot ? textOf(slot) : ''
  }
  return Object.fromEntries(
    Object.entries(scenario.files).map(([path, text]) => [path, text.replace(/«(\d+)»/g, fill)]),
  )
}

/** The files as a person would leave them after these edits. */
export function filesAfter(scenario: Scenario, edits: readonly Edit[]): Record<string, string> {
  return render(scenario, (slot) =>
    edits.some((edit) => edit.slots.includes(slot)) ? slot.after : slot.before,
  )
}

/** The files with one edit in force at one address, and nowhere else. */
export function filesNarrowedTo(scenario: Scenario, edit: Edit, address: string): Record<string, string> {
  return render(scenario, (slot) =>
    slot.reach && edit.slots.includes(slot)
      ? `(${slot.reach.address} == ${quote(address)} ? ${slot.reach.value} : ${slot.before})`
      : slot.before,
  )
}
