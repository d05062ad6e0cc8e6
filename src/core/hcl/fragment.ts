import { readExpression, readTemplate } from './expression-parser'
import { fixedLocator, type Locator, locatorOf } from './locator'
import { Scanner } from './scanner'
import type { Expression } from './syntax'
import { HclSyntaxError } from './syntax-error'

/** Throws HclSyntaxError. */
export function parseExpression(text: string, locate: Locator = locatorOf(text)): Expression {
  const scanner = new Scanner(text, locate)
  const expression = readExpression(scanner)
  if (scanner.peek() !== '') scanner.fail('the expression should end here')
  return expression
}

/** A template with no quotes around it and no backslash escapes. Throws HclSyntaxError. */
export function parseTemplate(text: string, locate: Locator = locatorOf(text)): Expression {
  return readTemplate(new Scanner(text, locate), 'bare')
}

/**
 * The expression that a string spells, where Terraform expects a reference or a type: JSON syntax always quotes
 * these, and so did Terraform 0.11. Anything else comes back as it is.
 */
export function unquoted(expression: Expression): Expression {
  if (expression.kind !== 'literal' || typeof expression.value !== 'string') return expression
  try {
    return parseExpression(expression.value, fixedLocator(expression))
  } catch (error) {
    if (error instanceof HclSyntaxError) return expression
    throw error
  }
}
