import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { findJsonDocuments, type JsonDocument } from './json/json-documents'
import { lazy } from './lazy'
import { checkFileSize } from './limits'
import { logSections } from './log-sections'

export interface JsonSection {
  readonly label?: string
  readonly documents: readonly JsonDocument[]
}

/** The ways of looking at a file that recognisers share. Each is worked out when first asked for. */
export class InputContent {
  readonly bytes: Buffer
  /** UTF-8, unless a byte-order mark says otherwise. */
  readonly text = lazy(() => legacyHookDecode(this.bytes))
  readonly sections = lazy(() => logSections(this.text()))
  readonly jsonSections = lazy((): JsonSection[] =>
    // JSON that starts the file has no log around it, and can be too large to pass over once more.
    /^\s*\{/.test(this.text())
      ? [{ documents: findJsonDocuments(this.text()) }]
      : this.sections().map(({ label, lines }) => ({
          label,
          documents: findJsonDocuments(lines.join('\n')),
        })),
  )

  constructor(bytes: Uint8Array) {
    checkFileSize(bytes.length)
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  startsWith(signature: string): boolean {
    return this.bytes.toString('latin1', 0, signature.length) === signature
  }

  /** The first JSON object that has all of these members. */
  jsonWith(...keys: string[]): JsonDocument | undefined {
    return this.jsonSections()
      .flatMap(({ documents }) => documents)
      .find(({ members }) => keys.every((key) => members.has(key)))
  }
}
