import { readdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { configFromSources } from '../core/config/from-sources'
import { parseFile } from '../core/hcl/parse'
import type { Body, Expression } from '../core/hcl/syntax'
import type { Diagnostic } from '../core/plan/plan'
import { readSourceDirectory, readText } from '../input/source-directory'
import { chosenArguments } from './plan-command'
import type { PlanRequest } from './plan-request'
import { injectedArguments, isLoadedByDefault, isVariableFile, valuesOf } from './variables'

export interface RawDiagnostic extends Diagnostic {
  /** The block around the snippet: `provider "aws"`. */
  readonly context?: string
}

const HIDDEN = '(hidden)'
/** A shorter value would turn up in ordinary words. */
const SHORTEST_SECRET = 4
const SECRET_NAME = /pass(word|wd|phrase)|secret|token|credential|(private|access|api)_?key/i
const CREDENTIAL_BLOCK = /^(provider|terraform|variable)\b/
const QUOTED = /"(?:[^"\\\n]|\\.)*"?/g
const URL_CREDENTIALS = /(?<=:\/\/)[^\s/@]+(?=@)/g

/**
 * A failed plan has no marks to go by, and its diagnostics quote source lines and values. So this hides every value
 * supplied for a variable, what sensitive variables hold, and the strings on lines where credentials are written.
 */
export async function hideSecrets(
  diagnostics: readonly RawDiagnostic[],
  request: PlanRequest,
): Promise<Diagnostic[]> {
  if (diagnostics.length === 0) return []
  const known = [...suppliedValues(request), ...(await sensitiveValues(request))]
  const spellings = known.flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
    ...secret.split('\n'),
  ])
  const secrets = [...new Set(spellings)].filter((secret) => secret.trim().length >= SHORTEST_SECRET)
  secrets.sort((a, b) => b.length - a.length)
  const hide = (text: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text).replace(URL_CREDENTIALS, HIDDEN)

  return diagnostics.map(({ context, snippet, summary, detail, ...place }) => {
    const guarded = CREDENTIAL_BLOCK.test(context ?? '') || isVariableFile(place.file ?? '')
    return {
      ...place,
      summary: hide(summary),
      detail: hide(detail).replace(/^ *\d+: .*$/gm, (line) => hideLiterals(line, true)),
      snippet: snippet && hide(hideLiterals(snippet, guarded)),
    }
  })
}

/** Hides what is assigned in a snippet, unless that is surely harmless. Block headers keep their labels. */
function hideLiterals(snippet: string, guarded: boolean): string {
  if (!guarded && !SECRET_NAME.test(snippet)) return snippet
  const hidden = snippet.replace(/(<<-?(\w+)\r?\n)[^]*?(?=\n\s*\2\s*$|$(?![^]))/gm, `$1${HIDDEN}`)
  return hidden.replace(/^(\s*(?:\d+: )?\w+(?: "[\w-]+")+ \{)?(.*)$/gm, (_, header = '', rest: string) => {
    return `${header}${rest.replace(QUOTED, `"${HIDDEN}"`)}`
  })
}

function allArguments(request: PlanRequest): string[] {
  return [...[...injectedArguments().values()].flat(), ...chosenArguments(request)]
}

function suppliedValues(request: PlanRequest): string[] {
  const fromArguments = valuesOf('-var', allArguments(request)).map((pair) =>
    pair.slice(pair.indexOf('=') + 1),
  )
  const fromEnvironment = Object.entries(process.env).flatMap(([name, value = '']) =>
    name.startsWith('TF_VAR_') || SECRET_NAME.test(name) ? value : [],
  )
  // A value may be a list or a map, of which a diagnostic quotes one element.
  return [...fromArguments, ...fromEnvironment].flatMap((value) => [
    value,
    ...(value.match(QUOTED) ?? []).map((quoted) => quoted.slice(1, -1)),
  ])
}

/** The defaults of sensitive variables, and what variable files give them. */
async function sensitiveValues(request: PlanRequest): Promise<string[]> {
  const { variables } = configFromSources((await readSourceDirectory(request.directory)).OpenTofu)
  const isSecret = (name: string): boolean => variables.get(name)?.secret === true || SECRET_NAME.test(name)
  const automatic = (await readdir(request.directory)).filter(isLoadedByDefault)
  const files = [...automatic, ...valuesOf('-var-file', allArguments(request))]
  const bodies = await Promise.all(files.map((file) => readVariableFile(resolve(request.directory, file))))
  return [
    ...[...variables].map(([name, variable]) => [name, variable.default] as const),
    ...bodies.flatMap((body) => [...(body?.attributes ?? [])]),
  ].flatMap(([name, attribute]) => (attribute && isSecret(name) ? literalsIn(attribute.expression) : []))
}

/** A file that cannot be read or parsed gave Terraform no values either, and the diagnostics say so. */
function readVariableFile(path: string): Promise<Body | undefined> {
  return readText(path)
    .then((text) => parseFile({ path, text }))
    .catch(() => undefined)
}

function literalsIn(expression: Expression): string[] {
  switch (expression.kind) {
    case 'literal':
      return typeof expression.value === 'string' || typeof expression.value === 'number'
        ? [String(expression.value)]
        : []
    case 'template':
      return expression.parts.flatMap(literalsIn)
    case 'tuple':
      return expression.items.flatMap(literalsIn)
    case 'object':
      return expression.entries.flatMap(({ value }) => literalsIn(value))
    default:
      return []
  }
}
