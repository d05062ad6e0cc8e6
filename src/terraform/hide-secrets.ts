import { readdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { configFromSources } from '../core/config/from-sources'
import { parseFile } from '../core/hcl/parse'
import type { Body } from '../core/hcl/syntax'
import type { Diagnostic } from '../core/plan/plan'
import type { PlanValue } from '../core/plan/plan-value'
import { soundsSecret } from '../core/secrets/secret-names'
import { HIDDEN, SecretStrings } from '../core/secrets/secret-strings'
import { literalsIn } from '../core/secrets/secret-text'
import { readSourceDirectory, readText } from '../input/source-directory'
import { chosenArguments } from './plan-command'
import type { PlanRequest } from './plan-request'
import { injectedArguments, isLoadedByDefault, isVariableFile, valuesOf } from './variables'

export interface RawDiagnostic extends Diagnostic {
  /** The block around the snippet: `provider "aws"`. */
  readonly context?: string
}

const CREDENTIAL_BLOCK = /^(provider|terraform|variable)\b/
const QUOTED = /"(?:[^"\\\n]|\\.)*"?/g
const HEREDOC = /(<<-?(\w+)\r?\n)[^]*?(?=\n\s*\2\s*$|$(?![^]))/gm
/** A line, and the block header that it may start with. */
const LINE = /^(\s*(?:\d+: )?\w+(?: "[\w-]+")+ \{)?(.*)$/gm
/** Source as Terraform's own text quotes it: `  12:   key = "…"`. */
const NUMBERED_LINE = /^ *\d+: .*$/gm

/**
 * A failed plan has no marks to go by, and its diagnostics quote source lines and values. So this hides every value
 * supplied for a variable, what sensitive variables hold, and the strings on lines where credentials are written.
 */
export async function hideSecrets(
  diagnostics: readonly RawDiagnostic[],
  request: PlanRequest,
): Promise<Diagnostic[]> {
  if (diagnostics.length === 0) return []
  const secrets = new SecretStrings()
  secrets.add([...suppliedValues(request), ...(await sensitiveValues(request))])
  return diagnostics.map(({ context, snippet, summary, detail, ...place }) => {
    const guarded = CREDENTIAL_BLOCK.test(context ?? '') || isVariableFile(place.file ?? '')
    return {
      ...place,
      summary: secrets.redact(summary),
      detail: secrets.redact(detail).replace(NUMBERED_LINE, hideLiterals),
      snippet: snippet && secrets.redact(guarded || namesSecret(snippet) ? hideLiterals(snippet) : snippet),
    }
  })
}

function namesSecret(snippet: string): boolean {
  return snippet.split(/[^\w-]+/).some(soundsSecret)
}

/** Block headers keep their labels. */
function hideLiterals(snippet: string): string {
  return snippet
    .replace(HEREDOC, `$1${HIDDEN}`)
    .replace(LINE, (_, header: string = '', rest: string) => header + rest.replace(QUOTED, `"${HIDDEN}"`))
}

function allArguments(request: PlanRequest): string[] {
  return [...[...injectedArguments().values()].flat(), ...chosenArguments(request)]
}

function suppliedValues(request: PlanRequest): string[] {
  const fromArguments = valuesOf('-var', allArguments(request)).map((pair) =>
    pair.slice(pair.indexOf('=') + 1),
  )
  const fromEnvironment = Object.entries(process.env).flatMap(([name, value = '']) =>
    name.startsWith('TF_VAR_') || soundsSecret(name) ? value : [],
  )
  // A value may be a list or a map, of which a diagnostic quotes one element.
  return [...fromArguments, ...fromEnvironment].flatMap((value) => [
    value,
    ...(value.match(QUOTED) ?? []).map((quoted) => quoted.slice(1, -1)),
  ])
}

/** The defaults of sensitive variables, and what variable files give them. */
async function sensitiveValues(request: PlanRequest): Promise<PlanValue[]> {
  const { variables } = configFromSources((await readSourceDirectory(request.directory)).OpenTofu)
  const isSecret = (name: string): boolean => variables.get(name)?.secret === true || soundsSecret(name)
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
