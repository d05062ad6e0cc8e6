import { isRoot, outputOf, succeeds } from './programs'
import { SetupError } from './setup-error'

/** Between them, these bring every library that Electron links to. */
export const ELECTRON_PACKAGES = ['libgtk-3-0', 'libnss3', 'libgbm1', 'libasound2']

export function ensureElectronLibraries(binary: string): void {
  if (process.platform !== 'linux') return
  const missing = outputOf('ldd', [binary])?.match(/\S+(?= => not found)/g)
  if (missing) installPackages(ELECTRON_PACKAGES, `Electron needs ${[...new Set(missing)].join(', ')}`)
}

/** Installs Debian packages as root. Anyone else is told the command. */
export function installPackages(packages: string[], need: string): void {
  if (outputOf('apt-get', ['--version']) === undefined) {
    throw new SetupError(`${need}. Install your system's counterparts of: ${packages.join(' ')}`)
  }
  const install = (): string[] => ['install', '-y', '--no-install-recommends', ...packages.map(currentName)]
  if (!isRoot()) {
    throw new SetupError(
      `${need}. Run this, then try again:\n\n  sudo apt-get update && sudo apt-get ${install().join(' ')}\n`,
    )
  }
  console.error(`${need}. Installing ${packages.join(', ')}.`)
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  // One broken source fails the update, though the packages may well come from another.
  succeeds('apt-get', ['update', '-qq'], { env })
  if (!succeeds('apt-get', ['-qq', ...install()], { env })) {
    throw new SetupError(`apt-get could not install ${packages.join(', ')}. Its message is above.`)
  }
}

/** Debian 13 and Ubuntu 24.04 renamed the libraries that moved to 64-bit time. */
function currentName(name: string): string {
  return outputOf('apt-cache', ['show', `${name}t64`]) ? `${name}t64` : name
}
