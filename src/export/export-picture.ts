import type { Analysis } from '../core/analysis/analysis'
import { TraceGraph } from '../core/analysis/trace-graph'
import { buildScene } from '../core/picture/build-scene'
import { layOut } from '../core/picture/lay-out'
import { toMermaid } from '../core/picture/mermaid'
import { moveNodes } from '../core/picture/move-nodes'
import { PALETTES } from '../core/picture/palette'
import type { Picture, Positions } from '../core/picture/picture'
import type { PictureRequest } from '../core/picture/request'
import { toDot } from './dot'
import type { ExportFormat } from './formats'
import { pagesOf } from './pages'
import { sheetOf, type SheetOptions } from './sheet'
import { toSvg } from './svg'

export interface ExportOptions extends SheetOptions {
  readonly format: ExportFormat
  readonly positions?: Positions
}

export async function exportPicture(
  analysis: Analysis,
  request: PictureRequest,
  options: ExportOptions,
): Promise<Uint8Array> {
  return exportLaidOut(await layOut(buildScene(new TraceGraph(analysis), request)), options)
}

/** Exports what is on screen. DOT and Mermaid keep neither positions nor the highlight. */
export async function exportLaidOut(laidOut: Picture, options: ExportOptions): Promise<Uint8Array> {
  const picture = moveNodes(laidOut, options.positions ?? {})
  switch (options.format) {
    case 'dot':
      return Buffer.from(toDot(picture, options))
    case 'mmd':
      return Buffer.from(toMermaid(picture, options))
    case 'svg':
      return Buffer.from(toSvg(sheetOf(picture, options)))
    case 'png':
      return (await import('./png')).toPng(sheetOf(picture, options))
    case 'pdf': {
      const sheet = sheetOf(picture, options)
      return (await import('./pdf')).toPdf(sheet, pagesOf(sheet, picture, PALETTES[options.theme]))
    }
  }
}
