// Installs the npm dependencies if they are missing or out of date, then runs one of the TypeScript scripts.
// It is plain JavaScript because nothing that could run TypeScript is there yet.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'

const packagesOf = (lockFile) =>
  existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {}

const installed = packagesOf('node_modules/.package-lock.json')
const upToDate = Object.entries(packagesOf('package-lock.json')).every(
  ([path, wanted]) =>
    path === '' || (installed[path] ? installed[path].version === wanted.version : wanted.optional),
)

if (!upToDate) {
  console.error('Installing dependencies.')
  // Under `npm install --global` or `npm pack --dry-run`, those settings would reach this npm too.
  const install = spawnSync(
    'npm ci --no-global --no-dry-run --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error',
    {
      shell: true,
      stdio: ['ignore', 2, 2],
    },
  )
  if (install.status !== 0) process.exit(1)
}

const { register } = await import('tsx/esm/api')
register()
// The script is left its own arguments.
const [script] = process.argv.splice(2, 1)
await import(pathToFileURL(script).href)
