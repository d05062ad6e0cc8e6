import electron, { clipboard, nativeImage, type NativeImage } from 'electron'
import { InputError } from '../../core/input-error'
import type { ExportFormat } from '../../export/formats'

export async function copyExport(bytes: Uint8Array, format: ExportFormat): Promise<void> {
  if (format === 'pdf') throw new InputError('A PDF cannot be copied. Save it, or copy a PNG.')
  if (format === 'png') await copyPng(Buffer.from(bytes))
  else await clipboard.writeText(new TextDecoder().decode(bytes))
}

/** Electron 41, which conda-forge supplies, has only `writeImage`. Electron 45 has only `ClipboardItem`. */
async function copyPng(png: Buffer<ArrayBuffer>): Promise<void> {
  const older = clipboard as { writeImage?: (image: NativeImage) => void }
  if (older.writeImage) older.writeImage(nativeImage.createFromBuffer(png))
  else
    await clipboard.write([
      new electron.ClipboardItem({ 'image/png': new Blob([png], { type: 'image/png' }) }),
    ])
}
