import { dim } from '../../core/picture/dim'
import { drawBox, drawEdge, drawNode } from '../../core/picture/draw'
import { boundsOf, cornerOf, overlap } from '../../core/picture/geometry'
import { paintShapes } from '../../core/picture/paint-canvas'
import type { Palette } from '../../core/picture/palette'
import type { Frame, Highlight, Picture, Point } from '../../core/picture/picture'
import type { Shape } from '../../core/picture/shape'

/** Below this, text is a smudge, and most of what a frame costs. */
const SMALLEST_LETTERED_ZOOM = 0.3
/** Stacked cards and arrowheads reach a little beyond a frame. */
const OVERHANG = 8

interface Figure {
  readonly id: string
  readonly bounds: Frame
  readonly shapes: readonly Shape[]
}

/** Paints the very shapes that the exports are made of. */
export class Painter {
  private layers: Record<'boxes' | 'edges' | 'nodes', readonly Figure[]> = { boxes: [], edges: [], nodes: [] }
  private highlight?: Highlight
  private background = ''
  /** The layers in the order of painting, dimmed. Made when first painted. */
  private figures?: readonly Figure[]
  private readonly context: CanvasRenderingContext2D | null

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext('2d')
  }

  setPicture({ boxes, edges, nodes }: Picture, palette: Palette): void {
    this.background = palette.background
    this.figures = undefined
    this.layers = {
      boxes: boxes.map((box) => figureOf(box.id, [box], drawBox(box, palette))),
      edges: edges.map((edge) => {
        const parts = edge.caption ? [...edge.points, edge.caption] : edge.points
        return figureOf(edge.id, parts, drawEdge(edge, palette))
      }),
      nodes: nodes.map((node) => figureOf(node.id, [node], drawNode(node, palette))),
    }
  }

  setHighlight(highlight: Highlight | undefined): void {
    this.highlight = highlight
    this.figures = undefined
  }

  paint(view: Frame, zoom: number): void {
    const { canvas, context } = this
    if (!context) return
    const scale = zoom * devicePixelRatio
    const width = Math.round(view.width * scale)
    const height = Math.round(view.height * scale)
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    context.resetTransform()
    context.fillStyle = this.background
    context.fillRect(0, 0, width, height)
    const corner = cornerOf(view)
    context.setTransform(scale, 0, 0, scale, -corner.x * scale, -corner.y * scale)

    const { boxes, edges, nodes } = this.layers
    this.figures ??= [
      ...boxes,
      ...this.lit(edges, this.highlight?.edges),
      ...this.lit(nodes, this.highlight?.nodes),
    ]
    const lettered = zoom >= SMALLEST_LETTERED_ZOOM
    for (const { bounds, shapes } of this.figures)
      if (overlap(view, bounds))
        paintShapes(context, lettered ? shapes : shapes.filter(({ kind }) => kind !== 'text'))
  }

  /** The bright ones come last, since edges share stretches. */
  private lit(figures: readonly Figure[], ids: readonly string[] | undefined): readonly Figure[] {
    if (!ids) return figures
    const bright = new Set(ids)
    const dimmed = figures
      .filter(({ id }) => !bright.has(id))
      .map((figure) => ({ ...figure, shapes: dim(figure.shapes, this.background) }))
    return [...dimmed, ...figures.filter(({ id }) => bright.has(id))]
  }
}

function figureOf(id: string, parts: readonly Point[], shapes: readonly Shape[]): Figure {
  const frame = boundsOf(parts)
  return {
    id,
    shapes,
    bounds: { ...frame, width: frame.width + 2 * OVERHANG, height: frame.height + 2 * OVERHANG },
  }
}
