import { ROOT_MODULE } from '../address/address'
import { parseModuleAddress } from '../address/parse-address'
import type { Link } from '../analysis/analysis'
import type { TraceGraph } from '../analysis/trace-graph'
import { house, type Resident } from './cause-boxes'
import { bundle, dissolveHubs, throughValues, valueNode, type Strand } from './cause-edges'
import { CauseItems, modulesOf, type CauseItem } from './cause-items'
import { nodeOf } from './cause-nodes'
import { sliceOf } from './cause-slice'
import { Digraph } from './digraph'
import { foldOfItem, foldStories, foldToFit, unfoldedGraph, type Fold } from './fold'
import { placeByCall, placeBySimilarity, type PlaceOf } from './module-places'
import { foldNotes, MOST_DRAWN, openFolds, type Shown } from './open-folds'
import type { CausesRequest } from './request'
import type { Scene } from './scene'

/** More nodes than this cannot be read at once, so it is worth losing some names. */
const COMFORTABLE = 30

export function causeScene(graph: TraceGraph, request: CausesRequest): Scene {
  const slice = sliceOf(graph, request.scope)
  const maker = new CauseItems(graph, request.overlay)
  const items = [...maker.ofFacts(slice.facts), ...(request.scope ? [] : maker.elsewhere())]
  const { folds, placeOf } = foldItems(items, slice.links)

  const revealed = new Set(request.revealed)
  const traced = graph.changesOf(slice.facts)
  const bystanders = [...revealed].flatMap((change) => (traced.has(change) ? [] : maker.ofChange(change, [])))
  const { shown, full } = openFolds(
    [...folds, ...bystanders.map(foldOfItem)],
    new Set(request.unfolded),
    ({ change }) => change !== undefined && revealed.has(change),
  )
  const instances = shown.filter((fold) => fold.items.some((item) => item.instance))
  const notes = shown.length > 0 ? foldNotes(instances, 'instance', full) : [emptyNote(request)]

  let residents = shown.map((fold) => ({ node: nodeOf(fold), homes: homesOf(fold) }))
  let strands = strandsOf(graph.analysis.links, new Set(slice.links), shown)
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
  return scope ? 'No replacement comes of this change.' : 'This plan replaces nothing.'
}

function homesOf(fold: Fold<CauseItem>): Resident['homes'] {
  return fold.items.filter((item) => item.instance).map((item) => item.modules)
}

function foldItems(
  items: readonly CauseItem[],
  links: readonly Link[],
): { folds: readonly Fold<CauseItem>[]; placeOf: PlaceOf } {
  const byFact = new Map(items.flatMap((item) => item.facts.map((fact) => [fact, item] as const)))
  const arrows = links.flatMap((link) => {
    const [from, to] = [byFact.get(link.from), byFact.get(link.to)]
    return from && to ? [[from, to] as const] : []
  })
  let placeOf: PlaceOf = placeByCall
  const moduleOf = (item: CauseItem): string => placeOf(item.modules).at(-1) ?? ''
  const blockOf = (item: CauseItem): string => `${moduleOf(item)} ${item.resource}`
  let graph = foldStories(unfoldedGraph(new Digraph(items, arrows)), 'instances', blockOf)
  if (graph.vertices.length > COMFORTABLE) {
    placeOf = placeBySimilarity(graph.vertices.map((fold) => fold.items[0]))
    // Similar modules have their depends_on in different files.
    graph = foldStories(graph, 'modules', (item) => (item.wait ? item.type : blockOf(item)))
  }
  return { folds: foldToFit(graph, COMFORTABLE, moduleOf).vertices, placeOf }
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
    return [{ ...link, from, to, kind: link.kind, inferred: link.certainty !== 'exact', link: index }]
  })
}

function withValues(direct: readonly Strand[], placeOf: PlaceOf): { values: Resident[]; strands: Strand[] } {
  const values = new Map<string, Resident & { homes: string[][] }>()
  const strands = throughValues(direct, (step, strand) => {
    const home = modulesOf(parseModuleAddress(step.module) ?? ROOT_MODULE)
    // A value is drawn once for each source: one node for all would suggest paths that do not exist.
    const id = `value:${strand.from}${placeOf(home).at(-1) ?? ''}/${step.name}`
    const value = values.get(id) ?? { node: valueNode(id, step), homes: [] }
    value.homes.push(home)
    values.set(id, value)
    return id
  })
  return { values: [...values.values()], strands }
}
