import { existsSync, mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { devDependencies } from '../../package.json' with { type: 'json' }
import { succeeds } from './programs'
import { SetupError } from './setup-error'

const VERSION = devDependencies.electron.replace(/^\D/, '')

/**
 * The folder of the `electron` npm package. A checkout has its own. An installed Knockon keeps one in the person's
 * cache, because its own folder may belong to root and most uses of the command line never need it.
 */
export function ensureElectronPackage(appFolder: string): string {
  const inCheckout = join(appFolder, 'node_modules', 'electron')
  if (existsSync(inCheckout)) return inCheckout

  const prefix = join(cacheFolder(), 'knockon', `electron-${VERSION}`)
  const cached = join(prefix, 'node_modules', 'electron')
  // npm writes this file last.
  if (existsSync(join(prefix, 'package-lock.json'))) return cached

  console.error(`The window needs Electron, which goes into ${prefix}.`)
  mkdirSync(prefix, { recursive: true })
  const command = `npm install electron@${VERSION} --prefix . --package-lock --ignore-scripts --no-audit --no-fund --loglevel=error`
  if (!succeeds(command, [], { cwd: prefix, shell: true })) {
    throw new SetupError(`npm could not install electron@${VERSION}. Its message is above.`)
  }
  return cached
}

function cacheFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches')
  return process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), '.cache')
}
