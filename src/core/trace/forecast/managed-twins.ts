import { isPlanObject, planChild, UNKNOWN } from '../../plan/plan-value'
import { groupBy, remember } from '../../remember'
import type { Instance } from '../model/instance'
import type { PlanIndex } from '../model/plan-index'
import { isEmpty, isSame, type Part } from '../model/same-value'

/** Whether the managed instance is planned to have the very value that the lookup returned last time. */
export function repeatsLastResult(twin: Instance, read: Instance, attribute: string): boolean {
  const last = planChild(read.previous, attribute)
  return (
    planChild(read.planned, attribute) === UNKNOWN &&
    !isEmpty(last) &&
    isSame(planChild(twin.planned, attribute), last)
  )
}

/** Finds the managed instance that a lookup reads back: one of its type that has all the values it looks for. */
export class ManagedTwins {
  private byType: Map<string, Instance[]> | undefined
  private readonly tables = new Map<string, Map<Part, Instance[]>>()

  constructor(private readonly index: PlanIndex) {}

  of(read: Instance): Instance | undefined {
    const { planned, address } = read
    const sought = isPlanObject(planned)
      ? Object.entries(planned).filter(([, v]) => typeof v === 'string' && v)
      : []
    const found = sought
      .map(([name, value]) => this.having(address.type, name, value))
      .reduce<Instance[] | undefined>(
        (fewest, some) => (!fewest || some.length < fewest.length ? some : fewest),
        undefined,
      )
    const twins = found?.filter((twin) =>
      sought.every(([name, value]) => planChild(twin.planned, name) === value),
    )
    return twins?.length === 1 ? twins[0] : undefined
  }

  private having(type: string, name: string, value: Part): Instance[] {
    const table = remember(this.tables, `${type} ${name}`, () => {
      this.byType ??= groupBy(
        this.index.instances.filter(({ address }) => address.mode === 'managed'),
        (i) => i.address.type,
      )
      return groupBy(this.byType.get(type) ?? [], (instance): Part => planChild(instance.planned, name))
    })
    return table.get(value) ?? []
  }
}
