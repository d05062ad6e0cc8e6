import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from 'diff'
import type { TextEdit } from '../../findings/rule'
import type { SourceFile } from '../../plan/plan'
import { groupBy } from '../../remember'
import type { MaskedSource } from '../../secrets/masked-source'

function applied(file: SourceFile, edits: readonly TextEdit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), file.text)
}

/** A masked diff would not apply, so it takes less context to stay clear of secrets, and is left out if it cannot. */
export function unifiedDiff(edits: readonly TextEdit[], source: MaskedSource): string | undefined {
  const diffs = [...groupBy(edits, ({ file }) => file)].map(([file, some]) => {
    for (const context of [3, 1]) {
      const patch = structuredPatch(
        `a/${file.path}`,
        `b/${file.path}`,
        file.text,
        applied(file, some),
        undefined,
        undefined,
        { context },
      )
      const isClear = patch.hunks.every(({ oldStart, oldLines }) => source.isClear(file, oldStart, oldLines))
      if (isClear) return formatPatch(patch, FILE_HEADERS_ONLY)
    }
    return undefined
  })
  return diffs.includes(undefined) ? undefined : diffs.join('')
}
