import type { Expression } from '../hcl/syntax'
import { contextOf } from './evaluate'
import type { Scope } from './scope'
import { readType } from './type-expression'
import type { Type } from './value-type'

export type { Type }

/** The `type` of a variable. Keep the result: conversions of large collections are remembered by it. */
export function parseTypeConstraint(expression: Expression, scope: Scope): Type {
  return readType(expression, contextOf(scope))
}
