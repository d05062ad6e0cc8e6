import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { analyseInputs } from '../../../input/analyse-inputs'
import { readInputs } from '../../../input/read-inputs'
import { Applied } from '../../../testing/explained'
import { knockon } from '../../../testing/run-knockon'
import { temporaryFolder } from '../../../testing/working-directory'

const at = ({ file, line }) => `${file}:${line}`

/** Applies `before`, plans `after`, and explains that against `base`. A file that is null in `after` is deleted. */
async function compared(before, after, { base = before, args = [] } = {}) {
  const directory = new Applied(before)
  const entries = Object.entries(after)
  for (const [path, text] of entries) if (text === null) rmSync(join(directory.folder, path))
  directory.write(Object.fromEntries(entries.filter(([, text]) => text !== null)))
  directory.terraform('get')
  directory.plan({}, ...args)
  const command = [
    'explain',
    join(directory.folder, 'plan.tfplan'),
    '--source',
    directory.folder,
    '--base',
    temporaryFolder(base),
  ]
  const report = JSON.parse((await knockon([...command, '--format', 'json'])).stdout)
  return {
    report,
    command,
    text: (await knockon(command)).stdout.replaceAll(/\s+/g, ' ').replaceAll('`', ''),
    editedAt: Object.fromEntries(
      report.changes.map((one) => [one.address.replace('terraform_data.', ''), one.editedAt.map(at)]),
    ),
    edits: report.edits.map(
      (edit) =>
        `${at(edit.location)} ${edit.title} ${edit.action} ${edit.replacements.length + edit.changes.length}`,
    ),
    causes: [...report.causes, ...report.otherCauses],
  }
}

test('two keys in one hunk are two edits, and comments, layout and moved lines are none', async () => {
  const readers = `resource "terraform_data" "a" { triggers_replace = local.settings.a }
resource "terraform_data" "b" { input = upper(local.settings.b) }
resource "terraform_data" "both" { input = "\${terraform_data.a.id} \${local.settings.b} \${local.settings.c}" }
`
  const { editedAt, edits, report, text } = await compared(
    {
      'main.tf': `locals {\n  unused = 1\n  settings = merge({ c = "c" }, { a = "a1", b = "b1" })\n}\n${readers}`,
    },
    {
      'main.tf': `${readers}# Moved down.
locals {
  settings = merge({ "c" : "c" }, {
    b = "b2" # new
    a = "a2"
  })
  unused = 2
}`,
    },
  )
  expect(editedAt).toEqual({ a: ['main.tf:8'], b: ['main.tf:7'], both: ['main.tf:7', 'main.tf:8'] })
  expect(edits).toEqual([
    'main.tf:8 local.settings.a changed 2',
    'main.tf:7 local.settings.b changed 2',
    'main.tf:10 local.unused changed 0',
  ])
  expect(report.replacements).toMatchObject([
    { certainty: 'exact', editedAt: [{ file: 'main.tf', line: 8 }] },
  ])
  expect(text).toContain('main.tf:8 local.settings.a: 1 replaced, 1 updated')
  expect(text).toContain('1 edit adds no change to this plan')
})

test('an edit is blamed only if it changes the value alone', async () => {
  const config = (live, blue, green) => ({
    'main.tf': `locals {
  live  = "${live}"
  blue  = "${blue}"
  green = "${green}"
}
resource "terraform_data" "app" { triggers_replace = local.live == "blue" ? local.blue : local.green }`,
  })
  const { editedAt, report } = await compared(config('blue', 'b1', 'g1'), config('green', 'b2', 'g2'))
  expect(editedAt).toEqual({ app: ['main.tf:2', 'main.tf:3'] })
  expect(report.replacements[0].certainty).toBe('exact')
})

test('data files, templates and variable files are followed to the line, and never quoted', async () => {
  const main = `variable "size" { type = number }
variable "zone" { default = "a" }
variable "tier" { default = "low" }
locals { databases = yamldecode(file("db.yaml")) }
resource "terraform_data" "db" {
  for_each         = local.databases
  triggers_replace = each.value.engine
}
resource "terraform_data" "boot" {
  for_each = toset(["on", "off"])
  input    = templatefile("boot.tftpl", { mode = each.key })
}
resource "terraform_data" "policy" {
  for_each = fileset("policies", "*.json")
  input    = file("policies/\${each.key}")
}
resource "terraform_data" "size" { input = var.size }
resource "terraform_data" "zone" { input = var.zone }
resource "terraform_data" "tier" { input = var.tier }`
  const boot = (word) => `start\n%{ if mode == "on" }\n${word}\n%{ endif }\nend\n`
  const { editedAt, causes, command } = await compared(
    {
      'main.tf': main,
      'db.yaml': 'one: { engine: e1 }\ntwo: { engine: e1 }\nsame: { engine: e1 }\n',
      'boot.tftpl': boot('old'),
      'policies/a.json': '{}',
      'policies/gone.json': '[]',
      'terraform.tfvars': 'size = 1\ntier = "high"\n',
    },
    {
      'db.yaml':
        '# Databases\r\nsame:\r\n  engine: "e1"\r\none:\r\n  engine: e2\r\nthree:\r\n  engine: e3\r\n  password: CANARY-1\r\n',
      'boot.tftpl': boot('new'),
      'policies/b.json': '{ "CANARY": 2 }',
      'policies/gone.json': null,
      'terraform.tfvars': '\ufeff# Sizes\nsize = 2\n',
      'zone.auto.tfvars.json': '{\n  "zone": "b"\n}',
    },
  )
  expect(editedAt).toEqual({
    'db["one"]': ['db.yaml:5'],
    'db["two"]': ['db.yaml:2'],
    'db["three"]': ['db.yaml:6'],
    'boot["on"]': ['boot.tftpl:3'],
    'policy["b.json"]': ['policies/b.json:1'],
    'policy["gone.json"]': ['policies/gone.json:1'],
    size: ['terraform.tfvars:2'],
    tier: ['terraform.tfvars:2'],
    zone: ['zone.auto.tfvars.json:2'],
  })
  expect(causes).toHaveLength(9)
  expect((await knockon([...command, '--format', 'markdown'])).stdout).not.toContain('CANARY')
})

test('a new member of a list is one cause, also for what reads all the instances', async () => {
  const config = (users) => ({
    'main.tf': `locals {
  users = [
${users.map((user) => `    "${user}",\n`).join('')}  ]
}
resource "terraform_data" "user" { for_each = toset(local.users) }
resource "terraform_data" "group" { triggers_replace = [for name in local.users : terraform_data.user[name].id] }`,
  })
  const { editedAt, edits, causes, report } = await compared(config(['a', 'c']), config(['a', 'b', 'c', 'd']))
  expect(editedAt).toEqual({
    'user["b"]': ['main.tf:4'],
    'user["d"]': ['main.tf:6'],
    group: ['main.tf:4', 'main.tf:6'],
  })
  expect(edits).toEqual(['main.tf:4 local.users changed 2', 'main.tf:6 local.users changed 2'])
  expect(causes).toMatchObject([{ title: 'local.users' }])
  expect(report.replacements).toMatchObject([
    { roots: ['terraform_data.user["b"]', 'terraform_data.user["d"]'], certainty: 'exact' },
  ])
})

test('arguments, nested blocks, inputs and whole blocks that come or go are edits', async () => {
  const module = {
    'm/main.tf': 'variable "v" { default = "d" }\nresource "terraform_data" "r" { input = var.v }',
  }
  const key = 'resource "tls_private_key" "key" { algorithm = "ED25519" }\n'
  const request = (subject) =>
    `resource "tls_cert_request" "request" {\n  private_key_pem = tls_private_key.key.private_key_pem\n${subject}}\n`
  const { editedAt, report } = await compared(
    {
      ...module,
      'main.tf': `module "given" {\n  source = "./m"\n}\nmodule "taken" {\n  source = "./m"\n  v = "x"\n}
resource "terraform_data" "bare" {\n  input = 1\n}\n${key}${request('')}`,
      'old.tf': 'resource "terraform_data" "gone" { input = 1 }',
    },
    {
      'main.tf': `module "given" {\n  source = "./m"\n  v = local.fresh\n}\nmodule "taken" {\n  source = "./m"\n}
resource "terraform_data" "bare" {\n}\n${key}${request('  subject { common_name = "a" }\n')}locals { fresh = "y" }
resource "terraform_data" "new" {}`,
      'old.tf': null,
    },
  )
  expect(editedAt).toEqual({
    'module.given.r': ['main.tf:3', 'main.tf:15'],
    'module.taken.r': ['main.tf:7'],
    bare: ['main.tf:9'],
    'tls_cert_request.request': ['main.tf:13'],
    new: ['main.tf:16'],
    gone: ['old.tf:1'],
  })
  expect(report.causes.length + report.otherCauses.length).toBe(6)
  expect(new Set(report.changes.map(({ certainty }) => certainty))).toEqual(new Set(['exact']))
})

test('a module from another source is one edit, and following a moved block is none', async () => {
  const module = (value, more = '') =>
    `resource "terraform_data" "a" { triggers_replace = "${value}" }\nresource "terraform_data" "b" { input = "${value}" }\n${more}`
  const main = (source, name, value) => `module "m" {\n  source = "${source}"\n}
resource "terraform_data" "${name}" {
  triggers_replace = ${value}
}
resource "terraform_data" "reader" { input = terraform_data.${name}.id }
`
  const { editedAt, causes } = await compared(
    { 'main.tf': main('./v1', 'old', 1), 'v1/main.tf': module('one') },
    {
      'main.tf': `${main('./v2', 'new', 2)}moved {\n  from = terraform_data.old\n  to = terraform_data.new\n}`,
      'v2/main.tf': module('two', 'resource "terraform_data" "c" {}'),
    },
  )
  expect(editedAt).toEqual({
    'module.m.a': ['main.tf:2'],
    'module.m.b': ['main.tf:2'],
    'module.m.c': ['main.tf:2'],
    new: ['main.tf:5'],
    reader: ['main.tf:5'],
  })
  expect(causes).toHaveLength(2)
})

test('a new version of a module that the base does not hold is one edit, and inferred where it cannot be tried', async () => {
  const module = (value, more = '') => ({
    'main.tf': `variable "size" {}
resource "terraform_data" "own" { triggers_replace = "${value}" }
resource "terraform_data" "sized" { triggers_replace = var.size }
output "name" { value = "${value}" }
${more}`,
  })
  const [first, second] = [module('one'), module('two', 'resource "terraform_data" "new" {}')].map(
    temporaryFolder,
  )
  const main = (folder, size) => ({
    'main.tf': `module "m" {\n  source = "file::${folder}"\n  size = ${size}\n}
resource "terraform_data" "reader" { input = module.m.name }`,
  })
  const { editedAt, report, causes } = await compared(main(first, 1), main(second, 2))
  expect(editedAt).toEqual({
    'module.m.own': ['main.tf:2'],
    'module.m.new': ['main.tf:2'],
    'module.m.sized': ['main.tf:3'],
    reader: ['main.tf:2'],
  })
  expect(causes).toHaveLength(2)
  expect(report.replacements.map(({ certainty }) => certainty)).toEqual(['inferred', 'exact'])
})

test('where the base shows no edit, no line is blamed, and what else is possible is said', async () => {
  const config = (value, count) => ({
    'main.tf': `variable "image" { default = "v1" }
resource "terraform_data" "app" { triggers_replace = var.image }
resource "terraform_data" "late" { triggers_replace = "${value}" }
resource "terraform_data" "many" { count = ${count} }`,
  })
  const { editedAt, causes, text } = await compared(config('a', 2), config('b', 1), {
    base: config('b', 1),
    args: ['-var', 'image=v2'],
  })
  expect(editedAt).toEqual({ app: [], late: [], 'many[1]': [] })
  expect(causes.map(({ kind }) => kind)).toEqual(['unedited', 'unedited', 'removed'])
  expect(text).toContain('No edit since')
  expect(text).toMatch(/var\.image was given another value on the command line/)
  expect(text).toMatch(/many\[1\] is destroyed[^]*No edit explains that[^]*never applied/)
})

test('a variable file that gives the planned values is taken for the one that was named', async () => {
  const main =
    'variable "size" { default = 1 }\nresource "terraform_data" "app" { triggers_replace = var.size }'
  const { editedAt, text } = await compared(
    { 'main.tf': main, 'envs/prod.tfvars': 'size = 1', 'envs/test.tfvars': 'size = 1' },
    { 'envs/prod.tfvars': '\nsize = 2', 'envs/test.tfvars': 'size = 3' },
    { args: ['-var-file=envs/prod.tfvars'] },
  )
  expect(editedAt).toEqual({ app: ['envs/prod.tfvars:2'] })
  expect(text).toContain('envs/prod.tfvars gives the planned values')
})

test('a new depends_on or trigger is listed with what it lets another edit bring', async () => {
  const config = (value, dependsOn, trigger) => ({
    'main.tf': `resource "terraform_data" "up" { input = ${value} }
resource "terraform_data" "calm" {}
data "local_file" "read" {
  filename   = "fixed.txt"
  depends_on = [${dependsOn}]
}
resource "terraform_data" "user" { triggers_replace = data.local_file.read.content }
resource "terraform_data" "watcher" {
  ${trigger}
}`,
    'fixed.txt': 'text',
  })
  const { edits, editedAt } = await compared(
    config(1, 'terraform_data.calm', ''),
    config(
      2,
      'terraform_data.calm, terraform_data.up',
      'lifecycle { replace_triggered_by = [terraform_data.up] }',
    ),
  )
  expect(edits).toEqual([
    'main.tf:1 input of terraform_data.up changed 4',
    'main.tf:5 depends_on of data.local_file.read changed 2',
    'main.tf:9 lifecycle.replace_triggered_by of terraform_data.watcher added 1',
  ])
  expect(editedAt.user).toEqual(['main.tf:1'])
})

test('a resource that is renamed without a move, and its readers, are explained as without a base', async () => {
  const config = (name) => ({
    'main.tf': `resource "random_id" "${name}" { byte_length = 4 }
resource "terraform_data" "reader" { triggers_replace = random_id.${name}.hex }`,
  })
  const { report, causes, editedAt } = await compared(config('old'), config('new'))
  expect(report.replacements).toMatchObject([{ avoidable: true }])
  expect(causes).toHaveLength(1)
  expect(editedAt.reader).toEqual(['main.tf:1'])
  expect(report.edits.map(({ replacements }) => replacements.length)).toEqual([1, 1])
})

test('the diff hides the old and the new value of a secret', async () => {
  const config = (value, flag) => ({
    'main.tf': `variable "plain" {\n  default = "${value}"\n${flag}}\nresource "terraform_data" "a" { triggers_replace = sha1(var.plain) }\n# ${flag ? 'after' : 'before'}`,
  })
  const { command } = await compared(config('CANARY-old', ''), config('CANARY-new', '  sensitive = true\n'))
  const [{ base }] = analyseInputs(
    await readInputs({ plan: command[1], sourceDirectory: command[3], base: command[5] }),
  )
  expect(JSON.stringify(base)).not.toContain('CANARY')
  expect(base.files[0].hunks.flat().filter(({ text }) => text.startsWith('#'))).toEqual([
    { oldLine: 5, text: '# before' },
    { line: 6, text: '# after' },
  ])
})

test('an item that leaves a list in a data file is at that list, wherever the list has moved', async () => {
  const main = `resource "terraform_data" "zone" { for_each = toset(yamldecode(file("a.yaml")).values.zones) }`
  const { editedAt } = await compared(
    { 'main.tf': main, 'a.yaml': 'owner: x\nvalues:\n  zones: [a, b, c]\n  name: n\n' },
    { 'a.yaml': '# Values.\nvalues:\n  name: n\n  zones: [a, b]\n\nowner: x\n' },
  )
  expect(editedAt).toEqual({ 'zone["c"]': ['a.yaml:4'] })
})

test('what two edits would each remove has both, though one goes through other instances', async () => {
  const files = (count) => ({
    'main.tf': `resource "terraform_data" "leader" { count = ${count} }
module "unit" {
  source = "./unit"
  count  = length(terraform_data.leader)
}`,
    'unit/main.tf': `resource "terraform_data" "part" { count = ${count} }`,
  })
  const { editedAt } = await compared(files(2), files(1))
  expect(editedAt['module.unit[1].part[0]']).toEqual(['main.tf:1'])
  expect(editedAt['module.unit[1].part[1]']).toEqual(['main.tf:1', 'unit/main.tf:1'])
})

test('a data file is trusted where Terraform only knows more of an unknown', async () => {
  const files = (version, keys) => ({
    'settings.json': `{\n  "fallback": "f",\n  "keys": ${keys}\n}`,
    'main.tf': `locals { settings = jsondecode(file("settings.json")) }
resource "terraform_data" "typed" { input = { a = ${version} } }
resource "terraform_data" "reader" { input = try(terraform_data.typed.output.absent, local.settings.fallback) }
resource "terraform_data" "member" { for_each = toset(local.settings.keys) }`,
  })
  const { editedAt, text } = await compared(files(1, '["a", "b"]'), files(2, '["a"]'))
  expect(editedAt).toEqual({ typed: ['main.tf:2'], 'member["b"]': ['settings.json:3'] })
  expect(text).not.toContain('left unread')
})

test('what comes or goes through a file that is left unread is not said to be unedited', async () => {
  const files = (keys) => ({
    'keys.json': keys,
    'main.tf': 'resource "terraform_data" "member" { for_each = toset(jsondecode(file("keys.json"))) }',
  })
  const { command } = await compared(files('["a", "b"]'), files('["a"]'))
  writeFileSync(join(command[3], 'keys.json'), '["c"]')
  const text = (await knockon(command)).stdout.replaceAll(/\s+/g, ' ')
  expect(text).toContain('`keys.json` is not the one that was planned')
  expect(text).toContain('No edit of the text at hand explains that. Perhaps a file')
  const { changes } = JSON.parse((await knockon([...command, '--format', 'json'])).stdout)
  expect(changes).toMatchObject([{ action: 'delete', editedAt: [], certainty: 'inferred' }])
})

test('an edit of an instance that another edit removes is behind what read that instance', async () => {
  const files = (value, keys) => ({
    'main.tf': `locals {
  value = ${value}
  keys  = ${keys}
}
resource "terraform_data" "member" {
  for_each = { for key, value in { a = 0, b = local.value } : key => value if contains(local.keys, key) }
  input    = each.value
}
resource "terraform_data" "user" { triggers_replace = values(terraform_data.member)[*].input }`,
  })
  const { editedAt, text } = await compared(files(1, '["a", "b"]'), files(2, '["a"]'))
  expect(text).toContain('terraform_data.member["b"] would have had a new input, had it stayed')
  expect(editedAt).toEqual({ 'member["b"]': ['main.tf:3'], user: ['main.tf:2', 'main.tf:3'] })
})

test('a known edit that an unknown hides is not surely behind a condition that reads it', async () => {
  const files = (version, prefix) => ({
    'main.tf': `resource "terraform_data" "up" { triggers_replace = ${version} }
resource "terraform_data" "named" { input = "${prefix}-\${terraform_data.up.id}" }
resource "terraform_data" "user" { triggers_replace = length(terraform_data.named.input) > 50 ? "long" : "short" }`,
  })
  const replaced = async (...edit) => (await compared(files(1, 'a'), files(...edit))).report.replacements
  expect(await replaced(1, 'b')).toEqual([])
  const user = (all) => all.find(({ address }) => address === 'terraform_data.user')
  expect(user(await replaced(2, 'a')).certainty).toBe('exact')
  expect(user(await replaced(2, 'b')).certainty).toBe('inferred')
})
