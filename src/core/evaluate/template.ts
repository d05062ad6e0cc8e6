import { blaming } from './evaluation-error'
import { checkLimit, MAX_TEXT_LENGTH } from './limits'
import { join, type Origin } from './origin'
import { unknownText } from './refinements'
import { textOf } from './scalars'
import { deepOrigins, primitive, type Value } from './value'

/** The parts of a template as one string. */
export function concatenate(parts: readonly Value[]): Value {
  return blaming(
    () => deepOrigins(parts),
    () => {
      let text = ''
      let knownStart: string | undefined
      let origin: Origin | undefined
      for (const part of parts) {
        origin = join(origin, part.origin)
        if (part.kind === 'unknown') knownStart ??= text
        else text += textOf(part)
        checkLimit(text.length, MAX_TEXT_LENGTH)
      }
      return knownStart === undefined ? primitive(text.normalize(), origin) : unknownText(knownStart, origin)
    },
  )
}
