import { expect, test } from 'vitest'
import { Applied, explained } from '../../testing/explained'
import { analyse } from '../analysis/analyse'

const STATE = JSON.stringify({
  version: 4,
  terraform_version: '1.0.0',
  serial: 1,
  lineage: 'x',
  outputs: { zone: { value: 'z', type: 'string' } },
})

const LOOKUP = `backend = "local"
  config = { path = "other.json" }`

const READER = `data "terraform_remote_state" "own" {\n${LOOKUP}\n}
output "zone" { value = data.terraform_remote_state.own.outputs.zone }`

const rootsIn = (analysis) =>
  Object.fromEntries(Object.entries(explained(analysis)).map(([address, { roots }]) => [address, roots]))

test('instances that come and go are the roots of whatever reads their collection', () => {
  const config = (more, fewer) => `
resource "terraform_data" "leader" { for_each = toset(${more}) }
module "follower" {
  source   = "./follower"
  for_each = terraform_data.leader
}
module "reader" {
  source   = "./reader"
  for_each = toset(${more})
}
data "terraform_remote_state" "more" {
  for_each = toset(${more})
  ${LOOKUP}
}
data "terraform_remote_state" "fewer" {
  for_each = toset(${fewer})
  ${LOOKUP}
}
resource "terraform_data" "followers" { triggers_replace = length(module.follower) }
resource "terraform_data" "readers" { triggers_replace = [for m in module.reader : m.zone] }
resource "terraform_data" "more" { triggers_replace = [for d in data.terraform_remote_state.more : d.outputs.zone] }
resource "terraform_data" "fewer" { triggers_replace = length(data.terraform_remote_state.fewer) }`
  const directory = new Applied({
    'main.tf': config('["a"]', '["a", "b"]'),
    'other.json': STATE,
    'follower/main.tf': 'resource "terraform_data" "part" {}',
    'reader/main.tf': READER,
  })
  const analysis = analyse(directory.plan(config('["a", "b"]', '["a"]')))
  expect(rootsIn(analysis)).toEqual({
    'terraform_data.followers': ['module.follower["b"].terraform_data.part'],
    'terraform_data.readers': ['module.reader["b"].data.terraform_remote_state.own'],
    'terraform_data.more': ['data.terraform_remote_state.more["b"]'],
    'terraform_data.fewer': ['data.terraform_remote_state.fewer["b"]'],
  })
})

test('changes that hide or only seem to spoil each other are told apart', () => {
  const config = (version, keys) => `
resource "terraform_data" "base" {
  input            = { a = "same" }
  triggers_replace = ${version}
}
resource "terraform_data" "member" {
  for_each = toset(${keys})
  input    = terraform_data.base.output.a
}
resource "terraform_data" "distinct" { triggers_replace = distinct([for m in terraform_data.member : m.input]) }
resource "terraform_data" "typed" {
  triggers_replace = can(terraform_data.base.output.absent) ? 0 : length(terraform_data.member)
}
resource "terraform_data" "broken" {
  lifecycle { replace_triggered_by = [terraform_data.base] }
}`
  const directory = new Applied(config(1, '["a"]'))
  directory.terraform('taint', 'terraform_data.broken')
  expect(rootsIn(analyse(directory.plan(config(2, '["a", "b"]'))))).toEqual({
    'terraform_data.base': ['terraform_data.base'],
    // The new member's input equals the other's, so adding it alone leaves the distinct values as they are.
    'terraform_data.distinct': ['terraform_data.base'],
    // Terraform knows the unknown output's type, and so that it has no such attribute.
    'terraform_data.typed': ['terraform_data.member["b"]'],
    'terraform_data.broken': ['terraform_data.base', 'terraform_data.broken'],
  })
})

test("a lookup that names a whole module call waits for that call's depends_on", () => {
  const config = (version) => `
resource "terraform_data" "base" { input = ${version} }
resource "terraform_data" "decoy" { input = ${version} }
module "named" {
  source     = "./named"
  for_each   = toset(["a"])
  depends_on = [terraform_data.base]
}
module "reader" {
  source   = "./reader"
  for_each = module.named
}
data "terraform_remote_state" "direct" {
  for_each = module.named
  ${LOOKUP}
}
resource "terraform_data" "direct" { triggers_replace = data.terraform_remote_state.direct["a"].outputs.zone }
resource "terraform_data" "inherited" { triggers_replace = module.reader["a"].zone }`
  const directory = new Applied({
    'main.tf': config(1),
    'other.json': STATE,
    'named/main.tf': 'resource "terraform_data" "part" {}',
    'reader/main.tf': READER,
  })
  const answer = { roots: ['terraform_data.base'], certainty: 'exact', avoidable: true }
  const analysis = analyse(directory.plan(config(2)))
  expect(explained(analysis)).toMatchObject({
    'terraform_data.direct': answer,
    'terraform_data.inherited': answer,
  })
})

test('a new lookup is not blamed for the wait that another edit brings', () => {
  const config = (version, keys) => `
resource "terraform_data" "base" { input = ${version} }
data "terraform_remote_state" "all" {
  for_each   = toset(${keys})
  depends_on = [terraform_data.base]
  ${LOOKUP}
}
locals { zones = jsonencode({ for k, d in data.terraform_remote_state.all : k => d.outputs.zone }) }
resource "terraform_data" "first" {
  input            = terraform_data.base.input
  triggers_replace = jsondecode(local.zones).a
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "second" { triggers_replace = terraform_data.first.input }`
  const directory = new Applied({ 'main.tf': config(1, '["a"]'), 'other.json': STATE })
  expect(explained(analyse(directory.plan(config(2, '["a", "b"]'))))).toMatchObject({
    'terraform_data.first': { roots: ['terraform_data.base'], certainty: 'exact' },
    'terraform_data.second': { roots: ['terraform_data.base'], certainty: 'exact' },
  })
})

test('a key of an object in ignore_changes hides the whole object, as it does in Terraform', () => {
  const config = (version) => `resource "terraform_data" "up" { triggers_replace = ${version} }
resource "terraform_data" "by" {
  count            = 2
  triggers_replace = { a = terraform_data.up.id, b = "x" }
  lifecycle {
    ignore_changes = [triggers_replace["b"]]
  }
}`
  const directory = new Applied(config(1))
  directory.terraform('taint', 'terraform_data.by[0]')
  expect(rootsIn(analyse(directory.plan(config(2))))).toEqual({
    'terraform_data.up': ['terraform_data.up'],
    'terraform_data.by[0]': ['terraform_data.by[0]'],
  })
})

test('an edit is inferred when the old value shows that the old text read something else that changes', () => {
  const config = (
    version,
    dropped,
    flipped,
  ) => `resource "terraform_data" "up" { triggers_replace = ${version} }
resource "terraform_data" "dropped" { triggers_replace = ${dropped} }
resource "terraform_data" "flipped" { triggers_replace = ${flipped} ? terraform_data.up.id : "fixed" }
resource "terraform_data" "both" { triggers_replace = "\${terraform_data.up.id}-${version}" }`
  const plan = new Applied(config(1, 'terraform_data.up.id', false)).plan(config(2, '"fixed"', true))
  expect(explained(analyse(plan))).toMatchObject({
    'terraform_data.dropped': { roots: ['terraform_data.dropped'], certainty: 'inferred' },
    'terraform_data.flipped': { roots: ['terraform_data.flipped'], certainty: 'inferred' },
    'terraform_data.both': { roots: ['terraform_data.both', 'terraform_data.up'], certainty: 'exact' },
  })
})

test("the working directory's name is read back from the plan, so that links past it stay exact", () => {
  const config = (version) => `locals { name = "ex-\${basename(path.cwd)}" }
resource "terraform_data" "up" { triggers_replace = { name = local.name, version = ${version} } }
resource "terraform_data" "named" { triggers_replace = "\${local.name}/\${terraform_data.up.id}" }
resource "terraform_data" "placed" { triggers_replace = "\${path.cwd}/\${terraform_data.up.id}" }`
  expect(explained(analyse(new Applied(config(1)).plan(config(2))))).toMatchObject({
    'terraform_data.named': { roots: ['terraform_data.up'], certainty: 'exact' },
    'terraform_data.placed': { roots: ['terraform_data.up'], certainty: 'inferred' },
  })
})

test("a known change inside a deferred read's unknown argument counts only where the result may depend on it", () => {
  const config = (version) => `resource "terraform_data" "new" { triggers_replace = ${version} }
resource "terraform_data" "known" { input = "k${version}" }
locals { both = "\${terraform_data.new.id}/\${terraform_data.known.input}" }
data "terraform_remote_state" "read" {\n${LOOKUP}\ndefaults = { extra = local.both }\n}
resource "terraform_data" "user" { triggers_replace = data.terraform_remote_state.read.outputs.zone }
resource "terraform_data" "extra" { triggers_replace = data.terraform_remote_state.read.outputs.extra }`
  const plan = new Applied({ 'main.tf': config(1), 'other.json': STATE }).plan(config(2))
  expect(explained(analyse(plan))).toMatchObject({
    'terraform_data.user': { roots: ['terraform_data.new'], certainty: 'exact' },
    'terraform_data.extra': { roots: ['terraform_data.known', 'terraform_data.new'], certainty: 'inferred' },
  })
})

test('a turned condition has the roots that reached the branch which gave the old value', () => {
  const config = (version) => `variable "stage" { default = "v${version}" }
resource "terraform_data" "left" { triggers_replace = ${version} }
resource "terraform_data" "taken" { triggers_replace = ${version} }
locals { chosen = var.stage == "v1" ? md5(terraform_data.left.id) : md5(terraform_data.taken.id) }
resource "terraform_data" "turned" { triggers_replace = local.chosen }
resource "terraform_data" "constant" { triggers_replace = var.stage == "v1" ? "a" : "b" }
resource "terraform_data" "unturned" { triggers_replace = true ? var.stage : terraform_data.left.id }`
  expect(explained(analyse(new Applied(config(1)).plan(config(2))))).toMatchObject({
    'terraform_data.turned': {
      roots: ['terraform_data.left', 'terraform_data.turned'],
      certainty: 'inferred',
    },
    'terraform_data.constant': { roots: ['terraform_data.constant'], certainty: 'exact' },
    'terraform_data.unturned': { roots: ['terraform_data.unturned'], certainty: 'exact' },
  })
})

test('a renamed key whose value stays is no root, and one whose value differs is', () => {
  const config = (version, key) => `resource "terraform_data" "base" { triggers_replace = ${version} }
resource "terraform_data" "member" {
  for_each = toset(["${key}"])
  input    = terraform_data.base.id
}
data "terraform_remote_state" "same" {
  for_each   = toset(["${key}"])
  depends_on = [terraform_data.base]
  ${LOOKUP}
}
data "terraform_remote_state" "other" {
  for_each   = toset(["${key}"])
  depends_on = [terraform_data.base]
  backend    = "local"
  config     = { path = "\${each.key}.json" }
}
resource "terraform_data" "members" { triggers_replace = values(terraform_data.member)[*].input }
resource "terraform_data" "same" { triggers_replace = values(data.terraform_remote_state.same)[*].outputs.zone }
resource "terraform_data" "other" { triggers_replace = values(data.terraform_remote_state.other)[*].outputs.zone }`
  const files = { 'main.tf': config(1, 'old'), 'other.json': STATE, 'old.json': STATE }
  const roots = rootsIn(analyse(new Applied(files).plan(config(2, 'new'))))
  expect(roots['terraform_data.members']).toEqual(['terraform_data.base'])
  expect(roots['terraform_data.same']).toEqual(['terraform_data.base'])
  expect(roots['terraform_data.other']).toContain('data.terraform_remote_state.other["new"]')
})

test('changes that matter only together have the roots that bring enough of them', () => {
  const config = (version) => `resource "terraform_data" "common" { triggers_replace = ${version} }
resource "terraform_data" "single" { triggers_replace = ${version} }
resource "terraform_data" "left" { triggers_replace = [terraform_data.common.id, ${version}] }
resource "terraform_data" "right" { triggers_replace = terraform_data.common.id }
locals { either = anytrue([length(terraform_data.left.id) > 4, length(terraform_data.right.id) > 4]) }
resource "terraform_data" "both" { triggers_replace = local.either }
resource "terraform_data" "beside" { triggers_replace = "\${local.either}\${terraform_data.single.id}" }`
  expect(explained(analyse(new Applied(config(1)).plan(config(2))))).toMatchObject({
    'terraform_data.both': { roots: ['terraform_data.common'], certainty: 'exact' },
    'terraform_data.beside': { roots: ['terraform_data.common', 'terraform_data.single'] },
  })
})

test.each([
  {
    outcome: 'also has the roots that would have updated it',
    member: (keys) => `for_each = toset(${keys})\ninput = each.key == "b" ? terraform_data.up.input : 0`,
    together: { roots: ['terraform_data.member["b"]', 'terraform_data.up'], certainty: 'inferred' },
  },
  {
    outcome: 'is inferred if its each.value may have changed',
    member: (keys) =>
      `for_each = { for k, v in { a = 0, b = terraform_data.up.input } : k => v if contains(${keys}, k) }\ninput = each.value`,
    together: { certainty: 'inferred' },
  },
])('a read that waits for a removed instance $outcome', ({ member, together }) => {
  const config = (version, keys) => `resource "terraform_data" "up" { input = ${version} }
resource "terraform_data" "member" {
  ${member(keys)}
}
data "terraform_remote_state" "read" {
  depends_on = [terraform_data.member]
  ${LOOKUP}
}
resource "terraform_data" "user" { triggers_replace = data.terraform_remote_state.read.outputs.zone }`
  const directory = new Applied({ 'main.tf': config(1, '["a", "b"]'), 'other.json': STATE })
  const answerTo = (...edit) => explained(analyse(directory.plan(config(...edit))))['terraform_data.user']
  expect(answerTo(2, '["a", "b"]').roots).toEqual(['terraform_data.up'])
  expect(answerTo(1, '["a"]')).toMatchObject({ roots: ['terraform_data.member["b"]'], certainty: 'exact' })
  expect(answerTo(2, '["a"]')).toMatchObject(together)
})

test('an unknown that a removed instance used to override is no root, unless it would have replaced that instance', () => {
  const config = (version, keys) => `resource "terraform_data" "up" { triggers_replace = ${version} }
resource "terraform_data" "updated" {
  for_each = toset(${keys})
  input    = terraform_data.up.id
}
resource "terraform_data" "replaced" {
  for_each         = toset(${keys})
  triggers_replace = terraform_data.up.id
}
locals { fallback = { b = terraform_data.up.id } }
resource "terraform_data" "first" {
  triggers_replace = merge(local.fallback, { for k, r in terraform_data.updated : k => r.id }).b
}
resource "terraform_data" "second" {
  triggers_replace = merge(local.fallback, { for k, r in terraform_data.replaced : k => r.id }).b
}`
  expect(rootsIn(analyse(new Applied(config(1, '["a", "b"]')).plan(config(2, '["a"]'))))).toMatchObject({
    'terraform_data.first': ['terraform_data.updated["b"]'],
    'terraform_data.second': ['terraform_data.replaced["b"]', 'terraform_data.up'],
  })
})

test('an unknown that leaves enough of a text known to answer a question is no root', () => {
  const config = (version) => `resource "terraform_data" "head" { triggers_replace = ${version} }
resource "terraform_data" "tail" { triggers_replace = ${version} }
locals { text = "\${terraform_data.head.id}-\${terraform_data.tail.id}" }
resource "terraform_data" "long" { triggers_replace = length(local.text) > 3 }
resource "terraform_data" "empty" { triggers_replace = local.text == "" }
resource "terraform_data" "starts" { triggers_replace = startswith(local.text, "v") }`
  const head = ['terraform_data.head']
  expect(rootsIn(analyse(new Applied(config(1)).plan(config(2))))).toMatchObject({
    'terraform_data.long': head,
    'terraform_data.empty': head,
    'terraform_data.starts': head,
  })
})

test('a removed key whose value another edit changes, and a new lookup that waits for both, are inferred', () => {
  const config = (
    version,
    dropped,
    added,
  ) => `resource "terraform_data" "up" { triggers_replace = ${version} }
resource "terraform_data" "each" {
  for_each = { for k, v in { a = "a", b = terraform_data.up.id } : k => v if k != "${dropped}" }
  input    = each.value
}
resource "terraform_data" "reader" { triggers_replace = [for one in terraform_data.each : one.input] }
data "terraform_remote_state" "read" {
  for_each   = toset(${added})
  depends_on = [terraform_data.up]
${LOOKUP}
}`
  const analysis = analyse(
    new Applied({ 'main.tf': config(1, '', '["x"]'), 'other.json': STATE }).plan(
      config(2, 'b', '["x", "y"]'),
    ),
  )
  expect(analysis.replacements.map(({ doubts }) => doubts)).toContainEqual(['removed-instance'])
  const reads = analysis.otherChanges.filter(({ change }) => analysis.changes[change].action === 'read')
  expect(reads.map(({ doubts }) => doubts)).toEqual([[], ['new-lookup']])
})

test('two changes that would each lengthen a list are both roots of the element that they change together', () => {
  const config = (name) => `resource "terraform_data" "source" {
  count = 2
  input = "${name}"
}
resource "terraform_data" "reader" { triggers_replace = distinct(terraform_data.source[*].input) }`
  expect(rootsIn(analyse(new Applied(config('a')).plan(config('b'))))).toEqual({
    'terraform_data.reader': ['terraform_data.source[0]', 'terraform_data.source[1]'],
  })
})

test('an id that is only compared with null is no root, since Terraform knows that it will not be', () => {
  const directory = new Applied(`resource "terraform_data" "asked" {}
resource "terraform_data" "read" {}
resource "terraform_data" "reader" {
  triggers_replace = terraform_data.asked.id != null ? terraform_data.read.id : "none"
}`)
  const plan = directory.plan({}, '-replace=terraform_data.asked', '-replace=terraform_data.read')
  expect(rootsIn(analyse(plan))['terraform_data.reader']).toEqual(['terraform_data.read'])
})

test('an element that only moves in a sorted list is no second edit', () => {
  const config = (first) => `variable "first" { default = "${first}" }
variable "second" { default = "mango" }
resource "terraform_data" "sorted" { triggers_replace = sort([var.first, var.second]) }`
  const { causes } = analyse(new Applied(config('apple')).plan(config('zucchini')))
  expect(causes.map(({ title }) => title)).toEqual(['var.first'])
})

test('a count and a name that are edited in one object of settings are two causes, each at its key', () => {
  const config = (size, name) => `locals {
  written  = { size = ${size}, name = "${name}" }
  settings = { size = local.written.size, name = local.written.name }
}
resource "terraform_data" "pool" { count = local.settings.size }
resource "terraform_data" "named" { triggers_replace = sha256(local.settings.name) }`
  const { causes } = analyse(new Applied(config(1, 'old')).plan(config(3, 'new')))
  expect(causes.map(({ title }) => title).sort()).toEqual(['local.written.name', 'local.written.size'])
})

test('a read in a new module instance owes nothing to another edit that it also waits for', () => {
  const config = (keys, size) => `resource "terraform_data" "pool" { count = ${size} }
module "service" {
  source     = "./service"
  for_each   = toset(${keys})
  depends_on = [terraform_data.pool]
}`
  const service = `resource "terraform_data" "part" {}
data "terraform_remote_state" "read" {
  depends_on = [terraform_data.part]
  ${LOOKUP}
}`
  const directory = new Applied({
    'main.tf': config('["a"]', 1),
    'service/main.tf': service,
    'other.json': STATE,
  })
  const { changes, otherChanges, rootSets } = analyse(directory.plan(config('["a", "b"]', 2)))
  const roots = otherChanges.map(({ change, rootSet }) => [
    changes[change].address,
    rootSets[rootSet].map((root) => changes[root].address),
  ])
  expect(Object.fromEntries(roots)).toMatchObject({
    'module.service["a"].data.terraform_remote_state.read': ['terraform_data.pool[1]'],
    'module.service["b"].data.terraform_remote_state.read': ['module.service["b"].terraform_data.part'],
  })
})

test('an element taken out of a list is one cause, though only digests of the others slide', () => {
  const config = (names) => `locals { names = ${names} }
resource "terraform_data" "member" {
  count            = length(local.names)
  triggers_replace = { a = md5(local.names[count.index]), b = "fixed" }
}`
  const { causes } = analyse(new Applied(config('["ann", "bob", "cy"]')).plan(config('["ann", "cy"]')))
  expect(causes.map(({ title }) => title)).toEqual(['local.names'])
})

test('what reads a new lookup is not surely reached by an edit that the lookup waits for', () => {
  const config = (count, version) => `resource "terraform_data" "up" { input = ${version} }
data "terraform_remote_state" "read" {
  count      = ${count}
  depends_on = [terraform_data.up]
  ${LOOKUP}
}
resource "terraform_data" "user" {
  triggers_replace = try(data.terraform_remote_state.read[1].outputs.zone, "none")
}`
  const directory = new Applied({ 'main.tf': config(1, 1), 'other.json': STATE })
  expect(explained(analyse(directory.plan(config(1, 2))))).toEqual({})
  expect(explained(analyse(directory.plan(config(2, 2))))['terraform_data.user'].certainty).toBe('inferred')
})

test('a chain is inferred where the other branch of a condition gives the old value too, from another change', () => {
  const config = (version) => `variable "first" { default = true }
resource "terraform_data" "a" { triggers_replace = ${version} }
resource "terraform_data" "b" { triggers_replace = ${version} }
resource "terraform_data" "blind" { triggers_replace = length(var.first ? terraform_data.a.id : terraform_data.b.id) }
resource "terraform_data" "shown" { triggers_replace = var.first ? terraform_data.a.id : terraform_data.b.id }`
  expect(explained(analyse(new Applied(config(1)).plan(config(2))))).toMatchObject({
    'terraform_data.blind': { roots: ['terraform_data.a'], certainty: 'inferred' },
    'terraform_data.shown': { roots: ['terraform_data.a'], certainty: 'exact' },
  })
})

test('changes that alter a value only together are no roots beside one that does it alone, and else are inferred', () => {
  const config = (version) => `
resource "terraform_data" "pair" {
  count            = 2
  triggers_replace = ${version}
}
locals {
  either = anytrue([for one in terraform_data.pair : length(one.id) > 4])
}
resource "terraform_data" "beside" { triggers_replace = "\${local.either} \${terraform_data.pair[1].id}" }
resource "terraform_data" "together" { triggers_replace = local.either }`
  const directory = new Applied(config(1))
  const replacedBy = (address) =>
    Object.keys(explained(analyse(directory.plan({}, `-replace=terraform_data.${address}`))))
  expect(replacedBy('pair[0]')).toEqual(['terraform_data.pair[0]'])
  expect(replacedBy('pair[1]').sort()).toEqual(['terraform_data.beside', 'terraform_data.pair[1]'])

  expect(explained(analyse(directory.plan(config(2))))).toMatchObject({
    'terraform_data.beside': { roots: ['terraform_data.pair[1]'], certainty: 'exact' },
    'terraform_data.together': {
      roots: ['terraform_data.pair[0]', 'terraform_data.pair[1]'],
      certainty: 'inferred',
    },
  })
})

test('a new lookup is part of adding what it waits for only if one value gives both their keys', () => {
  const config = (made, apart) => `locals { made = ${made} }
resource "terraform_data" "member" { count = local.made }
data "terraform_remote_state" "same" {
  count      = local.made
  depends_on = [terraform_data.member]
  ${LOOKUP}
}
data "terraform_remote_state" "apart" {
  count      = ${apart}
  depends_on = [terraform_data.member]
  ${LOOKUP}
}
resource "terraform_data" "same" { triggers_replace = try(data.terraform_remote_state.same[1].outputs.zone, "") }
resource "terraform_data" "apart" { triggers_replace = try(data.terraform_remote_state.apart[1].outputs.zone, "") }`
  const directory = new Applied({ 'main.tf': config(1, 1), 'other.json': STATE })
  expect(Object.keys(explained(analyse(directory.plan(config(2, 1)))))).toEqual(['terraform_data.same'])
  expect(explained(analyse(directory.plan(config(2, 2))))).toMatchObject({
    'terraform_data.same': { roots: ['terraform_data.member[1]'], certainty: 'exact' },
    'terraform_data.apart': {
      roots: expect.arrayContaining(['data.terraform_remote_state.apart[1]']),
      certainty: 'inferred',
    },
  })
})

test('a condition that turns is an edit of its own beside a new instance that both its branches read', () => {
  const config = (count, flag) => `resource "terraform_data" "member" { count = ${count} }
resource "terraform_data" "user" {
  triggers_replace = "\${${flag} ? "yes" : "no"} \${length(terraform_data.member)}"
}`
  expect(rootsIn(analyse(new Applied(config(1, true)).plan(config(2, false))))).toEqual({
    'terraform_data.user': ['terraform_data.member[1]', 'terraform_data.user'],
  })
})

test("what read a removed module instance is inferred if the call's each.value may have changed", () => {
  const config = (version, keys) => `resource "terraform_data" "up" { input = ${version} }
module "member" {
  source   = "./member"
  for_each = { for key, value in { a = 0, b = terraform_data.up.input } : key => value if contains(${keys}, key) }
  given    = each.value
}
resource "terraform_data" "user" { triggers_replace = values(module.member)[*].made }`
  const directory = new Applied({
    'main.tf': config(1, '["a", "b"]'),
    'member/main.tf': `variable "given" {}
resource "terraform_data" "part" {
  input            = "same"
  triggers_replace = var.given
}
output "made" { value = terraform_data.part.output }`,
  })
  const answerTo = (...edit) => explained(analyse(directory.plan(config(...edit))))['terraform_data.user']
  expect(answerTo(2, '["a", "b"]').roots).toEqual(['terraform_data.up'])
  expect(answerTo(1, '["a"]').certainty).toBe('exact')
  expect(answerTo(2, '["a"]').certainty).toBe('inferred')
})
