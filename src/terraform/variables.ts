import { parse } from 'shell-quote'

export function isVariableFile(path: string): boolean {
  return /\.tfvars(\.json)?$/.test(path)
}

export function isLoadedByDefault(name: string): boolean {
  return /(^terraform|\.auto)\.tfvars(\.json)?$/.test(name)
}

/** The same arguments with `-var x=1` as `-var=x=1`, and likewise for -var-file, so that each stands alone. */
export function joinVariableFlags(words: readonly string[]): string[] {
  const joined: string[] = []
  for (const word of words) {
    if (joined.at(-1) === '-var' || joined.at(-1) === '-var-file') joined.push(`${joined.pop()}=${word}`)
    else joined.push(word.replace(/^--var/, '-var'))
  }
  return joined
}

/** The values given to a flag, among arguments that are already joined. */
export function valuesOf(flag: '-var' | '-var-file', words: readonly string[]): string[] {
  return words.filter((word) => word.startsWith(`${flag}=`)).map((word) => word.slice(flag.length + 1))
}

/** The arguments that Terraform takes from the environment for `plan`, by the variable that holds them. */
export function injectedArguments(): Map<string, string[]> {
  const injected = new Map<string, string[]>()
  for (const name of ['TF_CLI_ARGS', 'TF_CLI_ARGS_plan']) {
    const entries = parse(process.env[name] ?? '', (variable) => `$${variable}`)
    const words = entries.map((entry) => {
      if (typeof entry === 'string') return entry
      return 'comment' in entry ? '#' : 'pattern' in entry ? entry.pattern : entry.op
    })
    if (words.length > 0) injected.set(name, joinVariableFlags(words))
  }
  return injected
}
