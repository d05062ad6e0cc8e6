import cytoscape, { type Core, type EventObjectNode } from 'cytoscape'
import { extentOf } from '../../core/picture/geometry'
import { moveNodes } from '../../core/picture/move-nodes'
import { PALETTES, type Theme } from '../../core/picture/palette'
import type { Highlight, Picture, Point, Positions } from '../../core/picture/picture'
import { Camera } from './camera'
import { elementId, elementsOf, stylesheet } from './elements'
import { grown } from './geometry'
import { OVERHANG, Painter } from './painter'
import { Surface } from './surface'

export interface StageEvents {
  /** A node's id, or undefined for the background. */
  readonly onChoose: (node: string | undefined) => void
  /** A double-click on a node or on the title of a box. */
  readonly onToggle: (part: string) => void
  readonly onHint: (hint: Hint | undefined) => void
}

export interface Hint extends Point {
  readonly text: string
}

/** Cytoscape pans, zooms, hits and drags, at the positions of the shared layout. */
export class Stage {
  readonly camera: Camera
  /** The nodes that the person has dragged since the picture was set. */
  positions: Positions = {}
  private readonly cy: Core
  private readonly painter = new Painter()
  private readonly surface: Surface
  private frame?: number
  private picture?: Picture
  private theme: Theme = 'light'

  constructor(container: HTMLElement, canvas: HTMLCanvasElement, events: StageEvents) {
    const cy = cytoscape({
      container,
      layout: { name: 'preset' },
      minZoom: 0.02,
      maxZoom: 3,
      boxSelectionEnabled: false,
      autounselectify: true,
    })
    this.cy = cy
    this.camera = new Camera(cy)
    this.surface = new Surface(canvas, this.painter)

    const partOf = ({ target }: EventObjectNode): string => String(target.data('part'))
    cy.on('viewport resize', () => this.showSoon())
    cy.on('tap', ({ target }) => target === cy && events.onChoose(undefined))
    cy.on('tap', '.node', (event: EventObjectNode) => events.onChoose(partOf(event)))
    cy.on('dbltap', '.node, .title', (event: EventObjectNode) => events.onToggle(partOf(event)))
    cy.on('drag', '.node', (event: EventObjectNode) => {
      this.positions = { ...this.positions, [partOf(event)]: { ...event.target.position() } }
      this.redraw()
    })
    cy.on('mouseover', 'node', ({ target }: EventObjectNode) => {
      const { x1, x2, y2 } = target.addClass('pointed').renderedBoundingBox()
      events.onHint({ text: String(target.data('hint')), x: (x1 + x2) / 2, y: y2 })
    })
    cy.on('mouseout', 'node', ({ target }: EventObjectNode) => void target.removeClass('pointed'))
    cy.on('mouseout viewport tapstart', () => events.onHint(undefined))
  }

  /** With the dragged nodes where they now are. */
  get arranged(): Picture | undefined {
    const moved = Object.keys(this.positions).length > 0
    return this.picture && moved ? moveNodes(this.picture, this.positions) : this.picture
  }

  setPicture(picture: Picture): void {
    this.picture = picture
    this.positions = {}
    this.cy.batch(() => {
      this.cy.elements().remove()
      this.cy.add(elementsOf(picture))
    })
    this.redraw()
  }

  setTheme(theme: Theme): void {
    this.theme = theme
    this.cy.style(stylesheet(PALETTES[theme].selection))
    this.redraw()
  }

  setHighlight(highlight: Highlight | undefined): void {
    if (this.painter.setHighlight(highlight)) this.repaint()
  }

  setChosen(node: string | undefined): void {
    this.cy.$('.chosen').removeClass('chosen')
    if (node !== undefined) this.cy.$id(elementId('node', node)).addClass('chosen')
  }

  redraw(): void {
    const { arranged } = this
    if (!arranged) return
    this.camera.whole = extentOf(arranged)
    this.painter.setPicture(arranged, PALETTES[this.theme])
    this.repaint()
  }

  private repaint(): void {
    this.surface.invalidate()
    this.showSoon()
  }

  private showSoon(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined
      const { view, zoom, whole } = this.camera
      this.surface.show(view, zoom, grown(whole, OVERHANG))
    })
  }

  destroy(): void {
    cancelAnimationFrame(this.frame ?? 0)
    this.surface.invalidate()
    this.cy.destroy()
  }
}
