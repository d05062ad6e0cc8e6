import type { Draft } from './draft'
import { type Context, type Holder, type Repetition, writeExpression } from './expressions'

/** The module that a block is being added to. */
export interface ModuleDraft {
  /** What has been declared so far. Blocks refer only to earlier ones, so there are no cycles. */
  readonly holders: Holder[]
  /** The name of the module's first resource, whose instances tell the module's own. */
  readonly anchor: string
}

export interface Repeated {
  readonly lines: string[]
  readonly context: Context
  /** The instance's key as it appears in an address, for use inside a template. */
  readonly key: string
}

const KEY_TEXT: Record<Repetition, string> = {
  single: '',
  count: '[${count.index}]',
  for_each: '[${jsonencode(each.key)}]',
}

/** Chooses between no repetition and the several ways to write count and for_each. */
export function writeRepetition(draft: Draft, { holders, anchor }: ModuleDraft, chance: number): Repeated {
  const { random } = draft
  const repeated = (repetition: Repetition, argument: string, ...own: Holder[]): Repeated => ({
    lines: argument ? [`${repetition} = ${argument}`] : [],
    context: { holders: [...holders, ...own], repetition },
    key: KEY_TEXT[repetition],
  })
  if (!random.chance(chance)) return repeated('single', '')

  const leaders = holders.filter(({ repetition }) => repetition !== 'single')
  if (leaders.length > 0 && random.chance(0.25)) {
    const { reference, repetition, members } = random.pick(leaders)
    return repetition === 'count'
      ? repeated('count', `length(${reference})`, single(`${reference}[count.index]`, members))
      : repeated('for_each', reference, single('each.value', members))
  }

  const editable = (few: string, more: string): string => {
    const [before, after] = random.chance(0.6) ? [few, more] : [more, few]
    return draft.editable('keys', before, after, { block: anchor, address: 'var.place' })
  }
  if (random.chance(0.35)) return repeated('count', editable('2', '3'))
  const keys = editable('["a", "b"]', '["a", "b", "c"]')
  if (random.chance(0.5)) return repeated('for_each', `toset(${keys})`, single('each.key'))
  const values = ['a', 'b', 'c'].map(
    (key) => `${key} = ${writeExpression(draft, { holders, repetition: 'single' }, 'string', 0)}`,
  )
  const map = `{ for k, v in { ${values.join(', ')} } : k => v if contains(${keys}, k) }`
  return repeated('for_each', map, single('each.value'))
}

export function single(
  reference: string,
  members: Holder['members'] = [{ type: 'string', path: '' }],
): Holder {
  return { reference, repetition: 'single', members }
}
