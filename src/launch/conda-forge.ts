import { outputOf, succeeds } from './programs'
import { SetupError } from './setup-error'

const CHANNEL = ['--override-channels', '--channel', 'conda-forge']

export function hasMicromamba(): boolean {
  return outputOf('micromamba', ['--version']) !== undefined
}

export function installFromCondaForge(prefix: string, packages: string[]): void {
  if (!succeeds('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...CHANNEL, ...packages])) {
    throw new SetupError('micromamba could not install from conda-forge. Its message is above.')
  }
}

/** Installs one package's own files, without those that it depends on. */
export function unpackFromCondaForge(prefix: string, spec: string): void {
  const answer = outputOf('micromamba', ['search', ...CHANNEL, spec, '--json'])
  const found = JSON.parse(answer ?? '{}') as { result?: { pkgs?: { url: string }[] } }
  const url = found.result?.pkgs?.[0]?.url
  if (url === undefined) throw new SetupError(`micromamba did not find ${spec} on conda-forge.`)
  installFromCondaForge(prefix, [url])
}
