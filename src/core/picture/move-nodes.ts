import { boundsOf, cornerOf, flatten, frameBetween } from './geometry'
import { BOX_PADDING, BOX_TITLE, GAP, measureBoxTitle } from './measure'
import type { Frame, Picture, PlacedBox, PlacedEdge, Positions } from './picture'

/** Follows dragged nodes with their edges and boxes. The rest stays put, so the result may reach past the old bounds. */
export function moveNodes(picture: Picture, positions: Positions): Picture {
  const nodes = picture.nodes.map((node) => {
    const { x, y } = positions[node.id] ?? node
    return x === node.x && y === node.y ? node : { ...node, x, y }
  })
  const moved = nodes.filter((node, index) => node !== picture.nodes[index])
  const movedIds = new Set(moved.map(({ id }) => id))
  const frames = new Map(nodes.map((node) => [node.id, node]))
  const edges = picture.edges.map((edge) => {
    const [from, to] = [frames.get(edge.from), frames.get(edge.to)]
    return from && to && (movedIds.has(from.id) || movedIds.has(to.id)) ? reroute(edge, from, to) : edge
  })

  const stale = new Set(moved.map(({ box }) => box))
  const boxes: PlacedBox[] = []
  for (const box of picture.boxes.toReversed()) {
    if (stale.has(box.id)) {
      stale.add(box.parent)
      const inside = [
        ...nodes.filter((node) => node.box === box.id),
        ...boxes.filter(({ parent }) => parent === box.id),
      ]
      boxes.push(around(box, boundsOf(inside)))
    } else boxes.push(box)
  }
  return { ...picture, nodes, edges, boxes: boxes.reverse() }
}

const SHORTEST_BEND = 30

function reroute(edge: PlacedEdge, from: Frame, to: Frame): PlacedEdge {
  const start = { x: from.x + from.width / 2, y: from.y }
  const end = { x: to.x - to.width / 2, y: to.y }
  const bend = Math.max(SHORTEST_BEND, Math.abs(end.x - start.x) / 2)
  const points = flatten([start, { ...start, x: start.x + bend }, { ...end, x: end.x - bend }, end])
  const { x, y } = boundsOf([start, end])
  return {
    ...edge,
    points,
    caption: edge.caption && { ...edge.caption, x, y: y - edge.caption.height / 2 - GAP },
  }
}

function around(box: PlacedBox, contents: Frame): PlacedBox {
  const { x, y } = cornerOf(contents)
  const right = x + Math.max(contents.width, measureBoxTitle(box).width) + BOX_PADDING
  return {
    ...box,
    ...frameBetween(
      x - BOX_PADDING,
      y - BOX_PADDING - BOX_TITLE.height,
      right,
      y + contents.height + BOX_PADDING,
    ),
  }
}
