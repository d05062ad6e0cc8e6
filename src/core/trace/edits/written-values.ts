import { constantOf } from '../../config/json-expressions'
import type { ModuleConfig, VariableConfig } from '../../config/module-config'
import { decidedBy, type Trail, type Origin } from '../../evaluate'
import type { Expression } from '../../hcl/syntax'
import { remember } from '../../remember'
import { routesOf } from '../model/source-routes'
import type { WrittenSource } from '../model/sources'
import type { Evaluation } from '../worlds/evaluation'
import type { TextReader } from '../worlds/lens'
import { Worlds } from '../worlds/worlds'
import type { Passages } from './passages'
import { rootVariablesOf } from './root-variables'

/** A literal, list or object that reaches a value. */
export interface WrittenRoute {
  readonly source: WrittenSource
  readonly trail: Trail | undefined
}

export function writtenRoutes(origin: Origin | undefined): WrittenRoute[] {
  return routesOf(origin).flatMap(({ source, trail }) =>
    source.role === 'written' ? [{ source, trail }] : [],
  )
}

/** A literal's text, or an object's keys. */
export function textsOf({ node }: WrittenSource): string[] {
  if (node.kind === 'literal') return node.value === null ? [] : [String(node.value)]
  return node.kind === 'object'
    ? node.entries.flatMap(({ key }) => (key.kind === 'literal' ? String(key.value) : []))
    : []
}

/** The root variables with their values as defaults, so that those have a place in the text like any other. */
export function withSuppliedValues(evaluation: Evaluation, config: ModuleConfig): ModuleConfig {
  const { assignments, fromOutside } = rootVariablesOf(evaluation, config)
  const variables = [...config.variables].map(([name, variable]): [string, VariableConfig] => {
    const given = fromOutside.has(name)
      ? { name, expression: constantOf(evaluation.variables.get(name)), start: 0, end: 0, line: 0 }
      : assignments.get(name)
    return [name, given ? { ...variable, default: given } : variable]
  })
  return { ...config, variables: new Map(variables) }
}

/** Worlds in which every value knows the literals that it is made of, and what decided each choice on its way. */
export function writtenWorlds(evaluation: Evaluation, config: ModuleConfig, passages: Passages): Worlds {
  const sources = new Map<Expression, WrittenSource>()
  const text: TextReader = (node, evaluate, _world, { module, document }) => {
    const value = evaluate(node)
    if (node.kind !== 'literal' && node.kind !== 'tuple' && node.kind !== 'object') return value
    const passage = document ? passages.inFile(document, node) : passages.of(module.config, node)
    if (!passage) return value
    const source = remember(sources, node, (): WrittenSource => ({
      kind: 'source',
      role: 'written',
      passage,
      node,
    }))
    return decidedBy(value, source)
  }
  return new Worlds(evaluation.withText(config, new Map()), { choices: {}, text, keepsText: true })
}
