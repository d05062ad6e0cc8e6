import type { DirectoryRequest } from '../../ipc/schemas'

export interface Variable {
  readonly name: string
  readonly value: string
}

/** A request as it is being typed: with blank lines, and variables that have no name yet. */
export interface PlanForm {
  readonly binary?: string
  readonly variableFiles: readonly string[]
  readonly variables: readonly Variable[]
  readonly workspace: string
  readonly targets: string
  readonly replace: string
  readonly destroy: boolean
  readonly refresh: boolean
}

export function formOf({ options, variables }: DirectoryRequest): PlanForm {
  return {
    binary: options.binary,
    variableFiles: options.variableFiles ?? [],
    variables: Object.entries(variables).map(([name, value]) => ({ name, value })),
    workspace: options.workspace ?? '',
    targets: options.targets?.join('\n') ?? '',
    replace: options.replace?.join('\n') ?? '',
    destroy: options.destroy ?? false,
    refresh: options.refresh ?? true,
  }
}

export function requestOf(directory: string, { variables, ...form }: PlanForm): DirectoryRequest {
  const named = variables.map(({ name, value }) => [name.trim(), value] as const).filter(([name]) => name)
  const workspace = form.workspace.trim() || undefined
  return {
    directory,
    options: { ...form, workspace, targets: linesOf(form.targets), replace: linesOf(form.replace) },
    variables: Object.fromEntries(named),
  }
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
}
