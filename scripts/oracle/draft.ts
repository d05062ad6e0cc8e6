import { type Edit, type EditKind, markerOf, type Reach, type Slot } from './edits'
import type { Random } from './random'

const SETTINGS = ['region', 'tier', 'owner']

/** A configuration being written, with every edit that could be made to it. */
export class Draft {
  readonly files: Record<string, string> = {}
  readonly slots: Slot[] = []
  readonly candidates: Edit[] = []
  readonly ignoringFirstKey: string[] = []
  private readonly settings = new Map<string, Edit>()
  private names = 0

  constructor(readonly random: Random) {}

  name(prefix: string): string {
    return `${prefix}${++this.names}`
  }

  offer(kind: EditKind, target?: Edit['target']): Edit {
    const edit = { kind, slots: [], target }
    this.candidates.push(edit)
    return edit
  }

  /** Returns the marker that stands for the slot in a file's text. */
  slot(edit: Edit, slot: Slot): string {
    edit.slots.push(slot)
    return markerOf(this.slots.push(slot) - 1)
  }

  /** Text that is edited in place. */
  editable(kind: EditKind, before: string, after: string, reach: Reach): string {
    return this.slot(this.offer(kind), { before, after, reach: { ...reach, value: after } })
  }

  /** The object that every module receives as `var.settings`. */
  defineSettings(): string {
    const entries = SETTINGS.map((name) => {
      const edit = this.offer('setting')
      this.settings.set(name, edit)
      return `${name} = ${this.slot(edit, { before: `"v-${name}"`, after: editedSetting(name) })}`
    })
    return `{ ${entries.join(', ')} }`
  }

  readSetting(reach: Reach): string {
    const [name, edit] = this.random.pick([...this.settings])
    const text = `var.settings.${name}`
    return this.slot(edit, { before: text, after: text, reach: { ...reach, value: editedSetting(name) } })
  }
}

function editedSetting(name: string): string {
  return `"w-new-${name}"`
}
