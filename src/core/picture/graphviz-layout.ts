import type { Graphviz } from '@hpcc-js/wasm-graphviz'
import { flatten, frameBetween, type Drawing } from './geometry'
import { BOX_PADDING, measureBoxTitle, measureCaption, measureNode } from './measure'
import { nestedLines, nodeNames } from './nesting'
import type { Point, Size } from './picture'
import type { Scene } from './scene'

export type Part = Pick<Scene, 'nodes' | 'boxes' | 'edges'>

/** What is read of Graphviz's JSON. */
interface Output {
  readonly objects: readonly { readonly name: string; readonly pos?: string; readonly bb?: string }[]
  readonly edges?: readonly { readonly id: string; readonly pos?: string; readonly lp?: string }[]
}

const POINTS_PER_INCH = 72
/** Beyond this many edges, Graphviz tries less hard. */
const MANY_EDGES = 150

/** Graphviz is given sizes and numbers alone: text is measured here, and none of a plan's reaches it. */
export function layOutPart(graphviz: Graphviz, part: Part): Drawing {
  const output = JSON.parse(graphviz.layout(sourceOf(part), 'json', 'dot')) as Output
  const objects = new Map(output.objects.map((object) => [object.name, object]))
  const routes = new Map(output.edges?.map((edge) => [edge.id, edge]))
  return {
    nodes: part.nodes.map((node, index) => ({
      ...node,
      ...measureNode(node),
      ...pointOf(objects.get(`n${index}`)?.pos),
    })),
    boxes: part.boxes.map((box, index) => {
      const [left = 0, bottom = 0, right = 0, top = 0] = numbersOf(objects.get(`cluster${index}`)?.bb)
      return { ...box, line: measureBoxTitle(box).lines.join(), ...frameBetween(left, -top, right, -bottom) }
    }),
    edges: part.edges.map((edge, index) => {
      const route = routes.get(`e${index}`)
      const caption = measureCaption(edge)
      return {
        ...edge,
        points: flatten(route?.pos?.split(' ').map(pointOf) ?? []),
        caption: caption && { ...caption, ...pointOf(route?.lp) },
      }
    }),
  }
}

function sourceOf(part: Part): string {
  const { edges } = part
  const names = nodeNames(part)
  const contents = nestedLines(part, {
    node(node, index) {
      const { width, height } = measureNode(node)
      return `n${index} [width=${width / POINTS_PER_INCH} height=${height / POINTS_PER_INCH}]`
    },
    open(box, index) {
      const { width, height } = measureBoxTitle(box)
      return `subgraph cluster${index} { margin=${BOX_PADDING} label=${blank({ width: width + 2, height: height - 8 })}`
    },
    close: '}',
  })
  const arrows = edges.map((edge, index) => {
    const caption = measureCaption(edge)
    const label = caption ? ` label=${blank({ ...caption, height: caption.height + 4 })}` : ''
    return `${names.get(edge.from)} -> ${names.get(edge.to)} [id=e${index}${label}]`
  })
  const hasCaptions = edges.some(({ label }) => label.length > 0)
  return [
    `digraph { rankdir=LR newrank=true nodesep=0.22 ranksep=${hasCaptions ? 0.24 : 0.6}`,
    edges.length > MANY_EDGES ? 'nslimit=4 mclimit=0.4' : '',
    'node [shape=box fixedsize=true label=""] edge [dir=none]',
    ...contents,
    ...arrows,
    '}',
  ].join('\n')
}

/** A label that only takes up room. */
function blank({ width, height }: Size): string {
  return `<<table fixedsize="true" width="${width}" height="${height}" border="0" cellspacing="0" cellpadding="0"><tr><td></td></tr></table>>`
}

function numbersOf(text = ''): number[] {
  return text.split(',').map(Number)
}

/** Graphviz's y runs upwards. */
function pointOf(text?: string): Point {
  const [x = 0, y = 0] = numbersOf(text)
  return { x, y: -y }
}
