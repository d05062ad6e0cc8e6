import { ROOT_MODULE } from '../address/address'
import { parseModuleAddress } from '../address/parse-address'
import type { Link } from '../analysis/analysis'
import type { TraceGraph } from '../analysis/trace-graph'
import { remember } from '../remember'
import { house, type Resident } from './cause-boxes'
import { bundle, dissolveHubs, throughValues, valueNode, type Strand } from './cause-edges'
import { foldTrace } from './cause-folds'
import { CauseItems, modulesOf, type CauseItem } from './cause-items'
import { nodeOf } from './cause-nodes'
import { foldOfItem, type Fold } from './fold'
import type { PlaceOf } from './module-places'
import { foldNotes, MOST_DRAWN, openFolds, type Shown } from './open-folds'
import type { CausesRequest } from './request'
import type { Scene } from './scene'

export function causeScene(graph: TraceGraph, request: CausesRequest): Scene {
  const { folds, placeOf, links, changes } = foldTrace(graph, request)
  const revealed = new Set(request.revealed)
  const maker = new CauseItems(graph)
  const bystanders = [...revealed].flatMap((change) =>
    changes.has(change) ? [] : maker.ofChange(change, []),
  )
  const { shown, full } = openFolds(
    [...folds, ...bystanders.map(foldOfItem)],
    new Set(request.unfolded),
    ({ change }) => change !== undefined && revealed.has(change),
  )
  const instances = shown.map(({ kind, items }) => ({ kind, items: items.filter((item) => item.instance) }))
  const notes = shown.length > 0 ? foldNotes(instances, 'instance', full) : [emptyNote(request)]

  let residents = shown.map((fold) => ({ node: nodeOf(fold), homes: homesOf(fold) }))
  let strands = strandsOf(graph.analysis.links, links, shown)
  if (request.showValues) {
    const detailed = withValues(strands, placeOf)
    if (residents.length + detailed.values.length <= MOST_DRAWN) {
      residents = [...residents, ...detailed.values]
      strands = detailed.strands
    } else
      notes.push('There are too many locals, variables and outputs to draw. Choose one cause or one chain.')
  }
  const edges = dissolveHubs(
    residents.map(({ node }) => node),
    bundle(strands),
  )
  const joined = new Set(edges.flatMap(({ from, to }) => [from, to]))
  residents = residents.filter(({ node }) => node.kind !== 'hub' || joined.has(node.id))
  return { view: 'causes', ...house(residents, edges, placeOf), edges, notes }
}

function emptyNote({ scope }: CausesRequest): string {
  return scope
    ? 'No replacement comes of this change.'
    : 'This plan replaces nothing. The dependencies view shows what it does.'
}

function homesOf(fold: Fold<CauseItem>): Resident['homes'] {
  return fold.items.filter((item) => item.instance).map((item) => item.modules)
}

function strandsOf(
  links: readonly Link[],
  wanted: ReadonlySet<Link>,
  shown: readonly Shown<CauseItem>[],
): Strand[] {
  const nodeOfFact = new Map<number, string>()
  for (const { id, items } of shown)
    for (const item of items) for (const fact of item.facts) nodeOfFact.set(fact, id)
  return links.flatMap((link, index) => {
    const [from, to] = [nodeOfFact.get(link.from), nodeOfFact.get(link.to)]
    if (!from || !to || from === to || link.kind === 'same' || !wanted.has(link)) return []
    const { kind, fromAttribute, toAttribute, route } = link
    return [
      {
        from,
        to,
        kind,
        fromAttribute,
        toAttribute,
        route,
        inferred: link.certainty !== 'exact',
        link: index,
      },
    ]
  })
}

function withValues(direct: readonly Strand[], placeOf: PlaceOf): { values: Resident[]; strands: Strand[] } {
  const values = new Map<string, Resident & { homes: string[][] }>()
  const homes = new Map<string, string[]>()
  const strands = throughValues(direct, (step, strand) => {
    const home = remember(homes, step.module, () => modulesOf(parseModuleAddress(step.module) ?? ROOT_MODULE))
    // A value is drawn once for each source: one node for all would suggest paths that do not exist.
    const id = `value:${strand.from}${placeOf(home).at(-1) ?? ''}/${step.name}`
    remember(values, id, () => ({ node: valueNode(id, step), homes: [] })).homes.push(home)
    return id
  })
  return { values: [...values.values()], strands }
}
