import { drawBox, drawEdge, drawNode } from '../../core/picture/draw'
import { boundsOf, cornerOf, overlap } from '../../core/picture/geometry'
import { paintShapes } from '../../core/picture/paint-canvas'
import { DIMMED, type Palette } from '../../core/picture/palette'
import type { Frame, Highlight, Picture, Point } from '../../core/picture/picture'
import type { Shape } from '../../core/picture/shape'

/** Below this, text is a smudge, and most of what a frame costs. */
const SMALLEST_LETTERED_ZOOM = 0.3
/** Stacked cards and arrowheads reach a little beyond a frame. */
const OVERHANG = 8

interface Figure {
  readonly id: string
  readonly kind: 'box' | 'edge' | 'node'
  readonly bounds: Frame
  readonly shapes: readonly Shape[]
  readonly unlettered: readonly Shape[]
}

/** Paints the very shapes that the exports are made of. */
export class Painter {
  private figures: readonly Figure[] = []
  private bright?: ReadonlySet<string>
  private background = ''
  private readonly context: CanvasRenderingContext2D | null

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext('2d')
  }

  setPicture({ boxes, edges, nodes }: Picture, palette: Palette): void {
    this.background = palette.background
    this.figures = [
      ...boxes.map((box) => figureOf('box', box.id, [box], drawBox(box, palette))),
      ...edges.map((edge) => {
        const parts = edge.caption ? [...edge.points, edge.caption] : edge.points
        return figureOf('edge', edge.id, parts, drawEdge(edge, palette))
      }),
      ...nodes.map((node) => figureOf('node', node.id, [node], drawNode(node, palette))),
    ]
  }

  setHighlight(highlight: Highlight | undefined): void {
    this.bright = highlight && new Set([...highlight.nodes, ...highlight.edges])
  }

  paint(view: Frame, zoom: number): void {
    const { canvas, context } = this
    if (!context) return
    const scale = zoom * devicePixelRatio
    const width = Math.round(view.width * scale)
    const height = Math.round(view.height * scale)
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    context.resetTransform()
    context.globalAlpha = 1
    context.fillStyle = this.background
    context.fillRect(0, 0, width, height)
    const corner = cornerOf(view)
    context.setTransform(scale, 0, 0, scale, -corner.x * scale, -corner.y * scale)

    for (const { id, kind, bounds, shapes, unlettered } of this.figures) {
      if (!overlap(view, bounds)) continue
      context.globalAlpha = kind === 'box' || !this.bright || this.bright.has(id) ? 1 : DIMMED
      paintShapes(context, zoom < SMALLEST_LETTERED_ZOOM ? unlettered : shapes)
    }
  }
}

function figureOf(
  kind: Figure['kind'],
  id: string,
  parts: readonly Point[],
  shapes: readonly Shape[],
): Figure {
  const frame = boundsOf(parts)
  const bounds = { ...frame, width: frame.width + 2 * OVERHANG, height: frame.height + 2 * OVERHANG }
  return { id, kind, bounds, shapes, unlettered: shapes.filter((shape) => shape.kind !== 'text') }
}
