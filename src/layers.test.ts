import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'

/** A folder may import only from those before it. `core` is the few files that lie directly in src/core. */
const LAYERS = [
  'core',
  'core/address',
  'core/plan',
  'core/hcl',
  'core/config',
  'core/evaluate',
  'core/trace',
  'core/secrets',
  'core/findings',
  'core/analysis',
  'core/picture',
  'core/report',
  'core/comparison',
  'core/views',
  'export',
  'input',
  'terraform',
  'launch',
  'cli',
  'ipc',
  'main',
  'preload',
  'renderer',
]

function layerOf(path: string): string {
  const [top, second, third] = path.split('/')
  return top === 'core' && second && third ? `core/${second}` : top
}

const files = readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|^testing\//.test(path))

test('every folder has its place in the order', () => {
  expect([...new Set(files.map(layerOf))].sort()).toEqual(LAYERS.toSorted())
})

test('imports between folders run one way, those of types included', () => {
  const upward = files.flatMap((file) =>
    [...readFileSync(`${import.meta.dirname}/${file}`, 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)]
      .map(([, target]) => posix.join(posix.dirname(file), target))
      .filter((target) => !target.startsWith('../'))
      .filter((target) => !LAYERS.slice(0, LAYERS.indexOf(layerOf(file)) + 1).includes(layerOf(target)))
      .map((target) => `${file} imports ${target}`),
  )
  expect(upward).toEqual([])
})
