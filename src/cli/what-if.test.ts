import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, it } from 'vitest'
import { casePath } from '../testing/recorded-plans'
import { knockon } from '../testing/run-knockon'
import { contentOf, runIn, temporaryFolder, writeFiles } from '../testing/working-directory'

const MAIN = `variable "cidr" { default = "10.0.0.0/16" }
variable "token" {
  default   = "first-made-up-secret"
  sensitive = true
}
resource "terraform_data" "network" { triggers_replace = var.cidr }
resource "terraform_data" "subnet" {
  count            = 2
  triggers_replace = terraform_data.network.id
}
resource "terraform_data" "route" { input = terraform_data.subnet[0].id }
resource "terraform_data" "login" { input = var.token }
resource "terraform_data" "banner" { triggers_replace = templatefile("banner.tftpl", { cidr = var.cidr }) }
resource "terraform_data" "motto" { triggers_replace = templatefile("motto.tftpl", { cidr = var.cidr }) }
`

function appliedDirectory() {
  const directory = temporaryFolder({
    'main.tf': MAIN,
    'banner.tftpl': 'In ${cidr}',
    'motto.tftpl': 'Onward',
  })
  runIn(directory, 'terraform', 'apply', '-auto-approve')
  runIn(directory, 'terraform', 'plan', '-out=quiet.tfplan')
  return { directory, plan: join(directory, 'quiet.tfplan') }
}

it('foretells a cascade from a plan with no changes, and never counts it as planned', async () => {
  const { plan, directory } = appliedDirectory()
  const args = ['what-if', plan, '--source', directory, '--var', 'cidr=10.1.0.0/16']
  const report = JSON.parse((await knockon([...args, '--format', 'json'])).stdout)
  expect(report.summary).toEqual({ create: 0, update: 0, replace: 0, delete: 0 })
  expect(report.predicted.map(({ action, address }) => `${action} ${address}`).sort()).toEqual([
    'replace terraform_data.banner',
    'replace terraform_data.network',
    'replace terraform_data.subnet[0]',
    'replace terraform_data.subnet[1]',
    'update terraform_data.route',
  ])
  const { stdout } = await knockon(args)
  expect(stdout).toMatch(
    /^Predicted, if `var.cidr` changes: 4 replaced, 1 updated\n\nNothing below is planned/,
  )
})

it('lists the right replacements under a cause whose chain passes a planned replacement', async () => {
  const { directory, plan } = appliedDirectory()
  writeFiles(directory, {
    'zone.tf': `resource "terraform_data" "zone" { triggers_replace = [for copy in range(var.copies) : terraform_data.network.id] }
variable "copies" {
  type    = number
  default = 0
}`,
  })
  runIn(directory, 'terraform', 'apply', '-auto-approve')
  runIn(directory, 'terraform', 'plan', '-out=quiet.tfplan', '-replace=terraform_data.network')
  const run = await knockon(['what-if', plan, '--var', 'copies=1', '--format', 'json'])
  const { causes, replacements } = JSON.parse(run.stdout)
  expect(replacements.map(({ address }) => address)).toEqual(['terraform_data.zone'])
  expect(causes.map((cause) => cause.replacements)).toEqual([
    ['terraform_data.zone'],
    ['terraform_data.zone'],
  ])
})

it('shows neither the old nor the supposed value of a sensitive variable', async () => {
  const { plan } = appliedDirectory()
  const args = ['--var', 'token=second-made-up-secret', '--show-values', '--format', 'json']
  const { stdout } = await knockon(['what-if', plan, ...args])
  expect(JSON.parse(stdout).predicted).toMatchObject([{ address: 'terraform_data.login', action: 'update' }])
  expect(stdout).not.toContain('made-up-secret')
})

it('proves a prediction with a real plan, and leaves the directory as it was', async () => {
  const { directory } = appliedDirectory()
  const before = contentOf(directory)
  const run = await knockon(['what-if', directory, '--replace', 'terraform_data.subnet', '--prove'])
  expect(run).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('A real plan agrees, with 3 changes'),
  })
  expect(contentOf(directory)).toEqual(before)
})

it('exits with 1 when the real plan differs', async () => {
  const { directory } = appliedDirectory()
  // Knockon does not compute base64gzip, so it cannot see that the length stays.
  writeFiles(directory, {
    'packed.tf': 'resource "terraform_data" "packed" { triggers_replace = length(base64gzip(var.cidr)) > 0 }',
  })
  runIn(directory, 'terraform', 'apply', '-auto-approve')
  const run = await knockon(['what-if', directory, '--var', 'cidr=10.1.0.0/16', '--prove'])
  expect(run.stdout).toContain('1 may be replaced')
  expect(run.stdout).toMatch(/Predicted, but not planned\s+± terraform_data.packed/)
  expect(run.status).toBe(1)
})

it('never tells a replacement that is only possible as a fact', async () => {
  const { directory } = appliedDirectory()
  writeFiles(directory, {
    'watching.tf': `resource "terraform_data" "watched" { input = "a" }
resource "terraform_data" "watcher" {
  lifecycle { replace_triggered_by = [terraform_data.watched.input] }
}
resource "terraform_data" "reader" { triggers_replace = terraform_data.watcher.id }`,
  })
  runIn(directory, 'terraform', 'apply', '-auto-approve')
  for (const focus of [[], ['--address', 'terraform_data.reader']]) {
    const { stdout } = await knockon(['what-if', directory, '--update', 'terraform_data.watched', ...focus])
    expect(stdout).toContain('Why `terraform_data.reader` may be replaced')
    expect(stdout).not.toMatch(/(is|are) replaced|forces its/)
  }
})

it.each([
  [[], 'plan.tfplan', 'Say what to suppose'],
  [['--var', 'cidr'], 'plan.tfplan', '--var takes NAME=VALUE.'],
  [['--replace', 'a.b', '--prove'], 'plan.tfplan', 'needs the working directory'],
  [['--replace', 'a.b'], 'plan.json', 'Add the sources'],
  [['--replace', 'a.b'], 'plan.txt', 'lists only what changes'],
])('refuses %j on %s', async (args, file, message) => {
  const run = await knockon(['what-if', casePath('replace-flag', file), ...args])
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) })
})

it("keeps the saved plan's own edits and warnings out of what a supposition brings", async () => {
  const plan = fileURLToPath(new URL('../../fixtures/shop/plan.tfplan', import.meta.url))
  const args = ['what-if', plan, '--replace', 'aws_security_group.bastion', '--format', 'json']
  const { causes, otherCauses, findings } = JSON.parse((await knockon(args)).stdout)
  expect([...causes, ...otherCauses].map(({ kind, story }) => [kind, story])).toEqual([
    ['supposed', '`aws_security_group.bastion` is taken to be replaced.'],
  ])
  expect(findings).toEqual([])
})
