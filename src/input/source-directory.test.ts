import { join } from 'node:path'
import { afterEach, expect, it, vi } from 'vitest'
import { caseNames, casePath, readCase } from '../testing/recorded-plans'
import { temporaryFolder } from '../testing/working-directory'
import { readSourceDirectory } from './source-directory'

afterEach(() => vi.unstubAllEnvs())

const filesOf = (modules) =>
  Object.fromEntries(modules.map(({ key, files }) => [key, files.map(({ path }) => path)]))
const byKey = (modules) => Object.fromEntries(modules.map((module) => [module.key, module]))

it.each(caseNames())('reads the sources that Terraform saved in %s', async (name) => {
  const sources = await readSourceDirectory(casePath(name, 'after'))
  expect(byKey(sources.Terraform)).toEqual(byKey(readCase(name).sources))
})

it.each(['.terraform', 'elsewhere'])(
  'finds modules installed in %s, and leaves out those that are not',
  async (data) => {
    const project = temporaryFolder({
      'live/main.tf': `module "vpc" { source = "acme/vpc/aws" }
      module "near" { source = "../near/" }
      module "absent" { source = "acme/absent/aws" }
      module "lost" { source = "./lost" }`,
      'near/main.tf': 'module "again" { source = "./" }',
      [`live/${data}/modules/modules.json`]: JSON.stringify({
        Modules: [{ Key: 'vpc', Dir: `${data}\\modules\\vpc` }],
      }),
      [`live/${data}/modules/vpc/main.tf`]: 'module "nat" { source = "./nat" }',
      [`live/${data}/modules/vpc/nat/nat.tf.json`]: '{}',
    })
    vi.stubEnv('TF_DATA_DIR', data === '.terraform' ? undefined : data)
    expect(filesOf((await readSourceDirectory(join(project, 'live'))).Terraform)).toEqual({
      '': ['main.tf'],
      vpc: [`${data}/modules/vpc/main.tf`],
      'vpc.nat': [`${data}/modules/vpc/nat/nat.tf.json`],
      near: ['../near/main.tf'],
    })
  },
)

it('gives .tofu files to OpenTofu alone, and skips what editors leave', async () => {
  const sources = await readSourceDirectory(
    temporaryFolder({
      'main.tf': '',
      'main.tofu': '\ufeffmodule "m" { source = "./m" }',
      'm/m.tf': '',
      '.#main.tf': '',
      'main.tf~': '',
    }),
  )
  expect(filesOf(sources.Terraform)).toEqual({ '': ['main.tf'] })
  expect(filesOf(sources.OpenTofu)).toEqual({ '': ['main.tofu'], m: ['m/m.tf'] })
})

it('says what is wrong with a directory', async () => {
  const folder = temporaryFolder({ 'a/main.tf': '', 'a/.terraform/modules/modules.json': '{' })
  await expect(readSourceDirectory(folder)).rejects.toThrow('holds no Terraform files')
  await expect(readSourceDirectory(join(folder, 'b'))).rejects.toThrow(
    /Cannot read .*b: no such file or directory/,
  )
  await expect(readSourceDirectory(join(folder, 'a/main.tf'))).rejects.toThrow('not a directory')
  await expect(readSourceDirectory(join(folder, 'a'))).rejects.toThrow('modules.json is damaged')
})
