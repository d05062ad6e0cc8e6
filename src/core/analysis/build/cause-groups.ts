import { remember } from '../../remember'
import type { Root, Start, Trace, TracedChange } from '../../trace'
import type { RootKind } from '../../vocabulary'

/** One edit or event, with all that it brings. */
export interface CauseGroup {
  readonly id: string
  /** The first is the one to tell it by. */
  readonly members: [CauseMember, ...CauseMember[]]
  readonly brings: TracedChange[]
}

export interface CauseMember {
  readonly root: Root
  readonly start: Start
}

/** Events belong together when they are of one kind at one block, or at one call of a function. */
function idOf(trace: Trace, start: Start): string {
  if (!('event' in start)) return start.passage.id
  const { kind, instance, path, detail, place, outside } = start.event
  if (outside?.variables.length) return `${kind} ${outside.variables.toSorted().join(' ')}`
  if (kind === 'volatile' && place?.file) return `${kind} ${detail} ${place.file.path}`
  // A module that is called many times is still written once.
  const file = trace.configOf(instance)?.block.file
  const block = file
    ? `${file.path} ${instance.address.type}.${instance.address.name}`
    : instance.address.block
  return kind === 'lookup-changed' && path ? `${kind} ${block} ${path.join('.')}` : `${kind} ${block}`
}

/** Which of an edit's roots says most about it. */
const TELLING: readonly RootKind[] = ['shifted', 'removed', 'created']

function tellingOrder(trace: Trace, { root }: CauseMember): number {
  const rank = TELLING.indexOf(root.kind)
  const isBesides = root.instance.declared !== undefined || root.instance.address.mode !== 'managed'
  const forces = trace.explain(root.instance)?.why.own.includes(root) && root.instance.action === 'replace'
  return (rank < 0 ? TELLING.length + Number(!forces) : rank) + (isBesides ? TELLING.length + 2 : 0)
}

/** Gathers the roots of the traced changes by what started them. */
export class CauseGroups {
  private readonly groups = new Map<string, CauseGroup>()
  private readonly byRoot = new Map<Root, CauseGroup[]>()
  private readonly bySet = new Map<readonly Root[], CauseGroup[]>()

  constructor(
    private readonly trace: Trace,
    changes: readonly TracedChange[],
  ) {
    for (const change of changes) for (const group of this.of(change.why.roots)) group.brings.push(change)
    for (const { members } of this.groups.values())
      members.sort((a, b) => tellingOrder(trace, a) - tellingOrder(trace, b))
  }

  get all(): CauseGroup[] {
    return [...this.groups.values()]
  }

  of(roots: readonly Root[]): readonly CauseGroup[] {
    return remember(this.bySet, roots, () => [...new Set(roots.flatMap((root) => this.ofRoot(root)))])
  }

  /** Empty for a root that no change has. */
  startsOf(root: Root): { group: CauseGroup; start: Start }[] {
    const starts = this.byRoot.has(root) ? this.trace.startsOf(root) : []
    return starts.flatMap((start) => {
      const group = this.groups.get(idOf(this.trace, start))
      return group ? { group, start } : []
    })
  }

  private ofRoot(root: Root): CauseGroup[] {
    return remember(this.byRoot, root, () =>
      this.trace.startsOf(root).map((start) => {
        const id = idOf(this.trace, start)
        const known = this.groups.get(id)
        known?.members.push({ root, start })
        return known ?? remember(this.groups, id, () => ({ id, members: [{ root, start }], brings: [] }))
      }),
    )
  }
}
