// npm runs this before it packs Knockon, as it does to install it from a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import manifest from '../package.json' with { type: 'json' }
import { runCommand } from './steps'

/**
 * For `npm install --global git+…`, npm runs a second, also global, install in its temporary clone. That replaces the
 * package's folder with a link to the clone, which npm then unpacks into and deletes. So the folder is put back. The
 * dependencies that were already in it are lost too, which is why package.json bundles them.
 */
function restoreGlobalFolder(): void {
  const {
    npm_config_global: global,
    npm_config_global_prefix: prefix,
    _PACOTE_NO_PREPARE_: inner,
  } = process.env
  if (global !== 'true' || !prefix || inner || !basename(process.cwd()).startsWith('git-clone')) return
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', manifest.name)
  if (!existsSync(folder) || realpathSync(folder) !== process.cwd()) return
  unlinkSync(folder)
  mkdirSync(folder)
}

runCommand('npm run -s build')
restoreGlobalFolder()
