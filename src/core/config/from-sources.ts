import { within } from '../address/address'
import { NESTING_LIMIT } from '../hcl/scanner'
import { HclSyntaxError } from '../hcl/syntax-error'
import type { ModuleSource } from '../plan/plan'
import type { ModuleConfig } from './module-config'
import { contentsOf } from './module-contents'
import { configurationFiles, createFileParser, isOverrideFile } from './module-files'

/** The module tree. A file that does not parse, or a missing module, makes that one module `partial`. */
export function configFromSources(sources: readonly ModuleSource[]): ModuleConfig {
  const unused = new Map(sources.map((source) => [source.key, source]))
  const parse = createFileParser()

  function load(key: string, path: string, depth: number): ModuleConfig {
    const source = depth < NESTING_LIMIT ? unused.get(key) : undefined
    unused.delete(key)
    const parsed = configurationFiles(source?.files ?? []).map(parse)
    const problems = parsed.flatMap(({ file, result }) =>
      result instanceof HclSyntaxError
        ? [`${file.path}:${result.line} could not be parsed: ${result.problem}.`]
        : [],
    )
    if (!source) problems.push(`The source of ${path || 'the root module'} is missing.`)
    const blocks = parsed
      .toSorted((a, b) => Number(isOverrideFile(a.file)) - Number(isOverrideFile(b.file)))
      .flatMap(({ result }) => (result instanceof HclSyntaxError ? [] : result.blocks))
    return {
      path,
      directory: source?.directory ?? '',
      detail: problems.length > 0 ? 'partial' : 'source',
      problems,
      files: parsed.map(({ file }) => file),
      ...contentsOf(blocks, (name) => load(within(key, name), within(path, `module.${name}`), depth + 1)),
    }
  }

  return load('', '', 0)
}
