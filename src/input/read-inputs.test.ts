import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { expect, it } from 'vitest'
import { MAX_FILE_BYTES } from '../core/plan/limits'
import { temporaryFolder, writeFiles } from '../testing/working-directory'
import { hashInputs } from './inputs'
import { readInputs } from './read-inputs'

const hashOf = async (request) => hashInputs(await readInputs(request))

it('hashes content, wherever it comes from', async () => {
  const folder = temporaryFolder({ plan: 'abc', graph: 'c', 'main.tf': '' })
  const plan = join(folder, 'plan')
  const alone = await hashOf({ plan })
  expect(await hashOf({ plan: Buffer.from('abc') })).toBe(alone)
  expect(await hashOf({ plan: Readable.from([Buffer.from('a'), Buffer.from('bc')]) })).toBe(alone)
  expect(await hashOf({ plan: Buffer.from('ab'), graphFile: join(folder, 'graph') })).not.toBe(alone)

  const withSources = await hashOf({ plan, sourceDirectory: folder })
  writeFiles(folder, { 'main.tf': '# edited' })
  expect([alone, withSources]).not.toContain(await hashOf({ plan, sourceDirectory: folder }))
})

it('names a path that cannot be read', async () => {
  const folder = temporaryFolder()
  await expect(readInputs({ plan: join(folder, 'x') })).rejects.toMatchObject({
    name: 'InputError',
    message: `Cannot read ${folder}/x: no such file or directory.`,
  })
  await expect(readInputs({ plan: Buffer.from(''), graphFile: folder })).rejects.toThrow(
    `${folder}: it is a directory`,
  )
})

it('refuses a file or an endless stream past the limit', async () => {
  const plan = join(temporaryFolder({ plan: '' }), 'plan')
  truncateSync(plan, MAX_FILE_BYTES + 1)
  await expect(readInputs({ plan })).rejects.toThrow('the limit is')

  const chunk = new Uint8Array(10_000_000)
  async function* endless() {
    for (;;) yield chunk
  }
  await expect(readInputs({ plan: endless() })).rejects.toThrow('the limit is')
})
