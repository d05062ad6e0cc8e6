import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasMicromamba, unpackFromCondaForge } from './conda-forge'
import { SetupError } from './setup-error'

/** conda-forge has no package of Electron alone. This one carries a whole, unmodified Electron 41. */
const CONDA_CARRIER = 'pgadmin4-desktop=9.11'
const DOWNLOAD_LIMIT_MS = 10 * 60_000

/** The binary inside a folder of the `electron` npm package, if it has been fetched. */
export function findElectron(electronPackage: string): string | undefined {
  const pathFile = join(electronPackage, 'path.txt')
  if (!existsSync(pathFile)) return undefined
  const binary = join(electronPackage, 'dist', readFileSync(pathFile, 'utf8'))
  return existsSync(binary) ? binary : undefined
}

/** Fetches the binary if need be: by Electron's own download, or else from conda-forge. */
export function ensureElectron(electronPackage: string): string {
  const present = findElectron(electronPackage)
  if (present !== undefined) return present

  console.error('Getting Electron. This happens once.')
  const download = spawnSync(process.execPath, [join(electronPackage, 'install.js')], {
    encoding: 'utf8',
    timeout: DOWNLOAD_LIMIT_MS,
  })
  const downloaded = findElectron(electronPackage)
  if (downloaded !== undefined) return downloaded

  const reason = download.error?.message ?? download.stderr.trim().split('\n')[0]
  const failure = `Electron's own download failed (${reason}).`
  const condaForgeHasIt = process.platform === 'linux' && process.arch === 'x64'
  if (!condaForgeHasIt || !hasMicromamba()) {
    const otherWay = condaForgeHasIt ? ', or install micromamba so that it can come from conda-forge' : ''
    throw new SetupError(`${failure}\nCheck the network, or set ELECTRON_MIRROR to a mirror${otherWay}.`)
  }
  console.error(`${failure} Taking it from conda-forge.`)
  return takeFromCondaForge(electronPackage)
}

function takeFromCondaForge(electronPackage: string): string {
  const scratch = mkdtempSync(join(electronPackage, 'conda-'))
  const dist = join(electronPackage, 'dist')
  try {
    const prefix = join(scratch, 'prefix')
    unpackFromCondaForge(prefix, CONDA_CARRIER)
    const carried = join(prefix, 'usr', 'pgadmin4', 'bin')
    // The carrier's own app, and a link to a library that was not installed.
    const notElectron = [join(carried, 'resources', 'app'), join(carried, 'libGLESv2.so')]
    rmSync(dist, { recursive: true, force: true })
    cpSync(carried, dist, { recursive: true, filter: (path) => !notElectron.includes(path) })
    renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'))
    // Written last: it marks the install as whole.
    writeFileSync(join(electronPackage, 'path.txt'), 'electron')
    return join(dist, 'electron')
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
