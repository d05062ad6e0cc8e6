import { join } from 'node:path'
import { afterEach, expect, it, vi } from 'vitest'
import { temporaryFolder } from '../testing/working-directory'
import { describePlan } from './plan-command'
import { surveyDirectory } from './survey-directory'

afterEach(() => vi.unstubAllEnvs())

it('shows the whole command, but no value of a variable', async () => {
  vi.stubEnv('TF_CLI_ARGS_plan', `-destroy --var 'c=CANARY three'`)
  const { text, injected } = await describePlan({
    directory: temporaryFolder({ 'main.tf': '' }),
    options: { workspace: 'eu', variableFiles: ['prod.tfvars'], targets: ['module.a["x"]'], refresh: false },
    variables: { a: 'CANARY\none' },
    extraArguments: ['-var', 'b=CANARY=two'],
  })
  expect(text.replace(/ \S+\/terraform /, ' terraform ')).toBe(
    `TF_WORKSPACE=eu terraform plan -var-file=prod.tfvars -var=a=… '-target=module.a["x"]' -refresh=false -var=b=… ` +
      '-input=false -lock=false -json -out=TEMPORARY_FILE',
  )
  expect(injected).toEqual(['TF_CLI_ARGS_plan=-destroy -var=c=…'])
})

it('refuses -out, which it would have to ignore', async () => {
  const directory = temporaryFolder({ 'main.tf': '' })
  await expect(describePlan({ directory, extraArguments: ['-out=x'] })).rejects.toThrow(
    '-out cannot be given',
  )
})

it('offers the variable files that are not loaded anyway, and the tool that set the directory up', async () => {
  const directory = temporaryFolder({
    'main.tf': '',
    '.terraform.lock.hcl': '# This file is maintained automatically by "tofu init".',
    'terraform.tfvars': '',
    'a.auto.tfvars': '',
    'prod.tfvars': '',
    'env/eu.tfvars.json': '',
  })
  const survey = await surveyDirectory(directory)
  expect(survey.variableFiles).toEqual(['env/eu.tfvars.json', 'prod.tfvars'])
  expect(survey.binaries.map(({ tool }) => tool)).toEqual(['Terraform', 'OpenTofu'])
  expect(survey.suggested).toMatch(/tofu$/)
  await expect(surveyDirectory(join(directory, 'env'))).rejects.toThrow('holds no Terraform files')
})
