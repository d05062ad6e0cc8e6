import { parseFile } from '../hcl/parse'
import type { Body } from '../hcl/syntax'
import { HclSyntaxError } from '../hcl/syntax-error'
import type { SourceFile } from '../plan/plan'

const CONFIGURATION_FILE = /(?:^|\/)[^./][^/]*\.(?:tf|tofu)(?:\.json)?$/
const OVERRIDE_FILE = /(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$/

export interface ParsedFile {
  readonly file: SourceFile
  readonly result: Body | HclSyntaxError
}

/** The files that make up a module, in the order in which they are read. `f.tofu` takes the place of `f.tf`. */
export function configurationFiles(files: readonly SourceFile[]): SourceFile[] {
  const shadowed = new Set(
    files.flatMap(({ path }) => {
      const plain = path.replace(/\.tofu(\.json)?$/, '.tf$1')
      return plain === path ? [] : [plain]
    }),
  )
  return files
    .filter(({ path }) => CONFIGURATION_FILE.test(path) && !shadowed.has(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
}

export function isOverrideFile(file: SourceFile): boolean {
  return OVERRIDE_FILE.test(file.path)
}

/** A plan stores a module once for each call of it, so most texts in a large one have been seen before. */
export function createFileParser(): (file: SourceFile) => ParsedFile {
  const native = new Map<string, ParsedFile>()
  const json = new Map<string, ParsedFile>()
  return (file) => {
    const cache = file.path.endsWith('.json') ? json : native
    const known = cache.get(file.text)
    if (known?.file.path === file.path) return known
    let result = known?.result ?? tryParse(file)
    if (known && !(result instanceof HclSyntaxError)) result = inFile(result, file)
    const parsed = { file, result }
    cache.set(file.text, parsed)
    return parsed
  }
}

function tryParse(file: SourceFile): Body | HclSyntaxError {
  try {
    return parseFile(file)
  } catch (error) {
    if (error instanceof HclSyntaxError) return error
    throw error
  }
}

function inFile(body: Body, file: SourceFile): Body {
  return {
    attributes: new Map([...body.attributes].map(([name, attribute]) => [name, { ...attribute, file }])),
    blocks: body.blocks.map((block) => ({ ...block, file, body: inFile(block.body, file) })),
  }
}
