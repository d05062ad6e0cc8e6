import type { ModuleConfig } from '../config/module-config'
import { childrenOf } from '../hcl/children'
import { parseFile } from '../hcl/parse'
import type { Attribute, Body, Expression, Literal } from '../hcl/syntax'
import { HclSyntaxError } from '../hcl/syntax-error'
import type { SourceFile } from '../plan/plan'
import { remember } from '../remember'
import { credentialsIn, type TextRange } from './credentials-in-text'

export function modulesOf(root: ModuleConfig): ModuleConfig[] {
  const modules = [root]
  for (const { calls } of modules) for (const { module } of calls.values()) modules.push(module)
  return modules
}

/** Keys and indexes name things; only the other literals are values. */
export function valueLiterals(expression: Expression): Literal[] {
  if (expression.kind === 'literal')
    return typeof expression.value === 'boolean' || !expression.value ? [] : [expression]
  if (expression.kind === 'object') return expression.entries.flatMap(({ value }) => valueLiterals(value))
  if (expression.kind === 'traversal') return valueLiterals(expression.source)
  return childrenOf(expression).flatMap(valueLiterals)
}

export function literalsIn(expression: Expression | undefined): Literal['value'][] {
  return expression ? valueLiterals(expression).map(({ value }) => value) : []
}

export function attributesOf({ attributes, blocks }: Body): Attribute[] {
  return [...attributes.values(), ...blocks.flatMap(({ body }) => attributesOf(body))]
}

const credentials = new WeakMap<SourceFile, readonly TextRange[]>()

/** The credentials in a file's strings and comments. What stands under a secret's name as code is no value. */
export function credentialsInSource(file: SourceFile): readonly TextRange[] {
  return remember(credentials, file, () => findCredentials(file))
}

function findCredentials(file: SourceFile): readonly TextRange[] {
  const found = credentialsIn(file.text)
  const body = found.length > 0 ? bodyOf(file) : undefined
  if (!body) return found
  const isText = new Uint8Array(file.text.length)
  for (const { index, 0: comment } of file.text.matchAll(/(?<=^|\s)(?:#|\/\/).*|(?<=^|\s)\/\*[^]*?\*\//g))
    isText.fill(1, index, index + comment.length)
  for (const { expression } of attributesOf(body))
    for (const { start, end } of valueLiterals(expression)) isText.fill(1, start, end)
  return found.flatMap(([start, end]) =>
    [...isText.subarray(start, end).join('').matchAll(/1+/g)].map(({ index, 0: run }): TextRange => [
      start + index,
      start + index + run.length,
    ]),
  )
}

/** A data file, or one that does not parse, is all text. */
function bodyOf(file: SourceFile): Body | undefined {
  try {
    return /\.(tf|tofu)(\.json)?$/.test(file.path) ? parseFile(file) : undefined
  } catch (error) {
    if (error instanceof HclSyntaxError) return undefined
    throw error
  }
}
