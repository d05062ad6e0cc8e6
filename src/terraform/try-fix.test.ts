import { cpSync, readdirSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createTwoFilesPatch } from 'diff'
import { afterEach, expect, it, vi } from 'vitest'
import { readOnePlan } from '../testing/recorded-plans'
import {
  ACCESS_MODULE,
  contentOf,
  needlessReplacements,
  runIn,
  temporaryFolder,
  writeFiles,
} from '../testing/working-directory'
import { planWithPatch } from './try-fix'

afterEach(() => vi.unstubAllEnvs())

const MODULE_FILE = '../modules/access/main.tf'
const diffOf = (file, before, after) => createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after)
const FIX = diffOf(MODULE_FILE, ACCESS_MODULE, ACCESS_MODULE.replace(/ *depends_on.*\n/, ''))

const changedBy = ({ plan }) =>
  readOnePlan(plan).changes.flatMap(({ address, action }) =>
    action === 'no-op' ? [] : `${action} ${address.text}`,
  )

it.each(['terraform', 'tofu'])(
  'plans a patched copy with %s, reaching modules and state through ../',
  async (binary) => {
    const { project, directory } = needlessReplacements(binary)
    const before = contentOf(project)
    const temporary = temporaryFolder()
    vi.stubEnv('TMPDIR', temporary)

    expect(changedBy(await planWithPatch({ directory, options: { binary } }, FIX))).toEqual([
      'update terraform_data.warehouse',
    ])
    expect(contentOf(project)).toEqual(before)
    expect(readdirSync(temporary)).toEqual([])
  },
)

it.each(['linked from a cache', 'unpacked in place'])('finds providers that are %s', async (how) => {
  const directory = temporaryFolder({ 'main.tf': 'resource "null_resource" "a" {}\n' })
  runIn(directory, 'terraform', 'init')
  if (how === 'unpacked in place') {
    renameSync(join(directory, '.terraform'), join(directory, 'linked'))
    cpSync(join(directory, 'linked'), join(directory, '.terraform'), { recursive: true, dereference: true })
  }
  const diff = diffOf('more.tf', '', 'resource "null_resource" "b" {}\n')
  expect(changedBy(await planWithPatch({ directory }, diff)).toSorted()).toEqual([
    'create null_resource.a',
    'create null_resource.b',
  ])
})

it('never writes through a link, and takes files as Windows saves them', async () => {
  const { project, directory } = needlessReplacements()
  renameSync(join(project, 'modules'), join(project, 'library'))
  symlinkSync(join(project, 'library'), join(project, 'modules'))
  renameSync(join(directory, MODULE_FILE), join(project, 'shared.tf'))
  symlinkSync(join(project, 'shared.tf'), join(directory, MODULE_FILE))
  writeFiles(project, { 'shared.tf': `\ufeff${ACCESS_MODULE.replaceAll('\n', '\r\n')}` })
  const before = contentOf(project)

  expect(changedBy(await planWithPatch({ directory }, FIX))).toEqual(['update terraform_data.warehouse'])
  expect(contentOf(project)).toEqual(before)
})

it('says when the patch does not fit, and gives the error of one that breaks the configuration', async () => {
  const { project, directory } = needlessReplacements()
  const before = contentOf(project)
  const tried = (diff) => planWithPatch({ directory }, diff)

  await expect(tried(diffOf('main.tf', 'other\n', 'text\n'))).rejects.toThrow(
    'main.tf has changed since it was planned',
  )
  await expect(tried(diffOf('../directory/new.tf', '', 'x\n'))).rejects.toThrow(
    'not in this directory or its local modules',
  )
  await expect(tried(diffOf('new.tf', '', 'oops {}\n'))).rejects.toMatchObject({
    diagnostics: [{ summary: 'Unsupported block type', file: 'new.tf' }],
  })
  expect(contentOf(project)).toEqual(before)
})
