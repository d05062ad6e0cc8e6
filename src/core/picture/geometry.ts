import type { Frame, Picture, Point } from './picture'

export function cornerOf({ x, y, width, height }: Frame): Point {
  return { x: x - width / 2, y: y - height / 2 }
}

export function frameBetween(left: number, top: number, right: number, bottom: number): Frame {
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top }
}

export function boundsOf(things: readonly (Point | Frame)[]): Frame {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const thing of things) {
    const [across, down] = 'width' in thing ? [thing.width / 2, thing.height / 2] : [0, 0]
    left = Math.min(left, thing.x - across)
    right = Math.max(right, thing.x + across)
    top = Math.min(top, thing.y - down)
    bottom = Math.max(bottom, thing.y + down)
  }
  return things.length > 0 ? frameBetween(left, top, right, bottom) : frameBetween(0, 0, 0, 0)
}

export function overlap(a: Frame, b: Frame): boolean {
  return 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height
}

export type Drawing = Pick<Picture, 'nodes' | 'boxes' | 'edges'>

export function extentOf({ nodes, boxes, edges }: Drawing): Frame {
  return boundsOf([
    ...nodes,
    ...boxes,
    ...edges.flatMap(({ points, caption }) => (caption ? [...points, caption] : points)),
  ])
}

/** Moves a drawing so that its top left corner is at this point. */
export function placeAt(drawing: Drawing, corner: Point): Drawing {
  const now = cornerOf(extentOf(drawing))
  const move = <Thing extends Point>(thing: Thing): Thing => ({
    ...thing,
    x: tenths(thing.x + corner.x - now.x),
    y: tenths(thing.y + corner.y - now.y),
  })
  return {
    nodes: drawing.nodes.map(move),
    boxes: drawing.boxes.map(move),
    edges: drawing.edges.map((edge) => ({
      ...edge,
      points: edge.points.map(move),
      caption: edge.caption && move(edge.caption),
    })),
  }
}

export function tenths(value: number): number {
  return Math.round(value * 10) / 10
}

/** How far a polyline may stray from its curve, in pixels. */
const FLATNESS = 0.1

/** A chain of cubic Bézier curves (a start, then three points for each) as a polyline. */
export function flatten(controls: readonly Point[]): Point[] {
  const points = controls.slice(0, 1)
  for (let at = 0; ; at += 3) {
    const [a, b, c, d] = controls.slice(at, at + 4)
    if (!a || !b || !c || !d) return points
    const bend = Math.max(distanceFromLine(b, a, d), distanceFromLine(c, a, d))
    const steps = Math.max(1, Math.ceil(Math.sqrt((2 * bend) / FLATNESS)))
    for (let step = 1; step <= steps; step++) {
      const [t, u] = [step / steps, 1 - step / steps]
      const along = (axis: 'x' | 'y'): number =>
        u ** 3 * a[axis] + 3 * u * t * (u * b[axis] + t * c[axis]) + t ** 3 * d[axis]
      points.push({ x: along('x'), y: along('y') })
    }
  }
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y)
}

function distanceFromLine(point: Point, a: Point, b: Point): number {
  return Math.abs((b.x - a.x) * (a.y - point.y) - (a.x - point.x) * (b.y - a.y)) / (distance(a, b) || 1)
}
