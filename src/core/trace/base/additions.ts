import type { OutsideText } from '../blame/changed-argument'
import type { Edit, EditRoute } from '../model/edit'
import type { SourceRoute } from '../model/source-routes'
import type { MergedText } from './merged-text'

/** The edits on these routes that no world can undo. */
export function fixedEditsOn({ variants }: MergedText, routes: readonly SourceRoute[]): EditRoute[] {
  return routes.flatMap(({ source, trail }) => {
    const tracked = source.role === 'input' ? variants.trackedBy(source) : undefined
    return tracked && 'edit' in tracked ? { edit: tracked.edit, trail } : []
  })
}

/** Where some of the variables are in no file, it names just those, as the likeliest to differ. */
export function outsideTheText(
  { variants, variables }: MergedText,
  routes: readonly SourceRoute[],
): OutsideText {
  const names = routes.flatMap(({ source }) => {
    const tracked = source.role === 'input' ? variants.trackedBy(source) : undefined
    return tracked && 'variable' in tracked ? tracked.variable : []
  })
  const outside = names.filter((name) => variables.fromOutside.has(name))
  return {
    variables: [...new Set(outside.length > 0 ? outside : names)],
    hasUnread: routes.some(({ source }) => source.role === 'opaque' && source.why === 'external'),
  }
}

/** Adds the new locals, variables and files that each edit makes the value read. */
export function withWhatTheyRead(
  text: MergedText,
  edits: readonly EditRoute[],
  routesWith: (edit: Edit) => readonly SourceRoute[],
): EditRoute[] {
  return edits.flatMap((one) => [
    one,
    ...fixedEditsOn(text, routesWith(one.edit))
      .filter(({ edit }) => edit.action === 'added' && edit !== one.edit)
      .map((addition) => ({ ...addition, partOf: one.edit })),
  ])
}
