import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Part of the cache's key, so that no change to the engine or its libraries can meet a stale result. */
function engineSourceHash(): string {
  const sources = ['src/core', 'src/input'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts') && !name.endsWith('.test.ts'))
      .map((name) => join(folder, name)),
  )
  const hash = createHash('sha256')
  for (const file of [...sources.sort(), 'package-lock.json']) hash.update(readFileSync(file))
  return hash.digest('hex').slice(0, 16)
}

const license = { fileName: 'licenses.md' }

export default defineConfig({
  main: {
    define: {
      THREAD_EXTENSION: JSON.stringify('.js'),
      ENGINE_SOURCE_HASH: JSON.stringify(engineSourceHash()),
    },
    build: {
      license,
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          worker: 'src/main/worker/entry.ts',
          'stack-thread': 'src/input/many/stack-thread.ts',
          'state-thread': 'src/input/states/state-thread.ts',
        },
        // Every chunk lies in out/main, so that code finds its neighbours and the resources by one relative path.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react()],
    build: { license, minify: true, chunkSizeWarningLimit: 2000 },
  },
})
