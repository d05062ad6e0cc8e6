import { Digraph } from './digraph'
import { distinct, groupBy, shared } from './grouping'
import { callOf, commonPlace, type PlaceOf } from './module-places'
import { numeral } from './notation'
import type { SceneBox, SceneEdge, SceneNode } from './scene'

/** A node, with the modules of each thing that it stands for. A hub has none. */
export interface Resident {
  readonly node: SceneNode
  readonly homes: readonly (readonly string[])[]
}

/**
 * Puts nodes in module boxes. Each connected part gets boxes of its own, so that separate stories can be laid out
 * apart. Where a box stands for several module instances, a node that is in just one of them names it.
 */
export function house(
  residents: readonly Resident[],
  edges: readonly SceneEdge[],
  placeOf: PlaceOf,
): { nodes: SceneNode[]; boxes: SceneBox[] } {
  const graph = new Digraph(
    residents.map(({ node }) => node.id),
    edges.map(({ from, to }) => [from, to] as const),
  )
  const parts = graph.parts()
  const places = new Map(
    residents.map(({ node, homes }) => {
      const isAlone = graph.before(node.id).size + graph.after(node.id).size === 0
      const part = isAlone ? '' : parts.get(node.id)
      return [node.id, commonPlace(homes.map(placeOf)).map((id) => `box:${part}${id}`)] as const
    }),
  )
  const tenancies = residents.flatMap(({ node, homes }) =>
    (places.get(node.id) ?? []).map((id, depth, place) => ({
      id,
      parent: place[depth - 1],
      steps: distinct(homes.map((home) => home[depth])),
    })),
  )
  const stepsOf = new Map<string, string[]>()
  const boxes = Array.from(
    groupBy(tenancies, ({ id }) => id),
    ([id, tenants]) => {
      const steps = distinct(tenants.flatMap((tenant) => tenant.steps))
      stepsOf.set(id, steps)
      return { id, parent: tenants[0].parent, title: titleOf(steps) }
    },
  )
  const nodes = residents.map(({ node, homes }) => {
    if (node.kind === 'hub') {
      const neighbours = [...graph.before(node.id), ...graph.after(node.id)]
      return { ...node, box: commonPlace(neighbours.map((id) => places.get(id) ?? [])).at(-1) }
    }
    const place = places.get(node.id) ?? []
    const own = place.map((id, depth) =>
      ownStep(
        stepsOf.get(id) ?? [],
        shared(homes, (home) => home[depth]),
      ),
    )
    const within = node.kind === 'value' ? [] : own.filter(Boolean).map((step) => `in ${step}`)
    return { ...node, box: place.at(-1), details: [...node.details, ...within] }
  })
  return { nodes, boxes }
}

function titleOf(steps: readonly string[]): string {
  const calls = distinct(steps.map(callOf))
  const names =
    steps.length === calls.length && shared(steps, (step) => step.slice(callOf(step).length)) ? steps : calls
  if (calls.length > 1) return `${names[0]} and ${numeral(calls.length - 1)} like it`
  return steps.length > 1 ? `${calls[0]} ×${numeral(steps.length)}` : steps.join()
}

/** What the box's title leaves unsaid about one of its module instances. */
function ownStep(steps: readonly string[], step: string | undefined): string {
  if (!step || steps.length === 1) return ''
  return step.slice((shared(steps, callOf) ?? 'module.').length)
}
