import { expect, test } from 'vitest'
import { Applied, explained } from '../../../testing/explained'
import { analyse } from '../../analysis/analyse'

function verdicts(before, after) {
  const answers = explained(analyse(new Applied(before).plan(after)))
  return Object.fromEntries(Object.entries(answers).map(([address, { avoidable }]) => [address, avoidable]))
}

test('a new number spares what never needed it, but not what it could change', () => {
  const config = (keys) => `
resource "random_integer" "host" {
  for_each = toset(${keys})
  min      = 10
  max      = 200
}
locals { hosts = jsondecode(jsonencode({ for k, n in random_integer.host : k => n.result + 1 })) }
resource "terraform_data" "own" { triggers_replace = local.hosts.a }
resource "terraform_data" "least" { triggers_replace = min(values(local.hosts)...) }
resource "terraform_data" "most" { triggers_replace = max(values(local.hosts)...) }`
  expect(verdicts(config('["a"]'), config('["a", "b"]'))).toEqual({
    'terraform_data.own': true,
    'terraform_data.least': false,
    'terraform_data.most': false,
  })
})

test('a lookup of a replaced object gives the same result only where the plan says so', () => {
  const config = (tag) => `
resource "local_file" "file" {
  for_each        = { same = "text", edited = "${tag}" }
  filename        = each.key
  content         = each.value
  file_permission = "${tag}"
}
data "local_file" "file" {
  for_each   = toset(["same", "edited"])
  filename   = each.key
  depends_on = [local_file.file]
}
resource "terraform_data" "same" { triggers_replace = data.local_file.file["same"].content }
resource "terraform_data" "edited" { triggers_replace = data.local_file.file["edited"].content }`
  expect(verdicts(config('0666'), config('0644'))).toMatchObject({
    'terraform_data.same': true,
    'terraform_data.edited': false,
  })
})

test('a new id may sort anywhere among the old ones', () => {
  const config = (keys) => `
resource "terraform_data" "member" { for_each = toset(${keys}) }
locals { ids = jsondecode(jsonencode({ for k, m in terraform_data.member : k => m.id })) }
resource "terraform_data" "own" { triggers_replace = local.ids.a }
resource "terraform_data" "first" { triggers_replace = sort(values(local.ids))[0] }`
  expect(verdicts(config('["a"]'), config('["a", "b"]'))).toEqual({
    'terraform_data.own': true,
    'terraform_data.first': false,
  })
})

const lookup = (name, more) => `data "terraform_remote_state" "${name}" {
  ${more}
  depends_on = [terraform_data.base]
  backend    = "local"
  config     = { path = "other.json" }
}`
const outputs = { zone: { value: 'z', type: 'string' } }
const withState = (text) => ({ 'main.tf': text, 'other.json': JSON.stringify({ version: 4, outputs }) })

test('try() finds in a new result what it found in the results of its siblings', () => {
  const config = (version, keys) => `resource "terraform_data" "base" { input = ${version} }
${lookup('all', `for_each = toset(${keys})`)}
locals { zones = { for k in ["a", "b"] : k => try(data.terraform_remote_state.all[k].outputs.zone, "none") } }
resource "terraform_data" "old" { triggers_replace = jsondecode(jsonencode(local.zones)).a }
resource "terraform_data" "new" { triggers_replace = jsondecode(jsonencode(local.zones)).b }`
  expect(verdicts(withState(config(1, '["a"]')), config(2, '["a", "b"]'))).toEqual({
    'terraform_data.old': true,
    'terraform_data.new': false,
  })
})

test('no fix saves what known changes alter between them', () => {
  const config = (version) => `resource "terraform_data" "base" { input = ${version} }
resource "terraform_data" "twin" { input = ${version} }
${lookup('read', '')}
resource "terraform_data" "user" {
  triggers_replace = "\${data.terraform_remote_state.read.outputs.zone}\${min(terraform_data.base.input, terraform_data.twin.input)}"
}`
  expect(verdicts(withState(config(1)), config(2))).toEqual({ 'terraform_data.user': false })
})

test('a checksum follows `content` only where that is set', () => {
  const config = (version) => `resource "local_file" "file" {
  filename       = "file"
  content_base64 = base64encode("${version}")
}
resource "terraform_data" "user" { triggers_replace = local_file.file.content_md5 }`
  expect(verdicts(config(1), config(2))['terraform_data.user']).toBe(false)
})

test('a lookup of a file that the plan rewrites is needed, however the file is named or written', () => {
  const reader = (name, filename, upstream) => `data "local_file" "${name}" {
  filename   = "${filename}"
  depends_on = [${upstream}]
}
resource "terraform_data" "${name}" { triggers_replace = data.local_file.${name}.content }`
  const config = (version) => `resource "local_file" "plain" {
  filename = "plain.txt"
  content  = "${version}"
}
resource "local_sensitive_file" "secret" {
  filename = "secret.txt"
  content  = "${version}"
}
resource "terraform_data" "script" {
  triggers_replace = ${version}
  provisioner "local-exec" { command = "echo ${version} > written.txt" }
}
${reader('spelled', '${path.module}/plain.txt', 'local_file.plain')}
${reader('typed', 'secret.txt', 'local_sensitive_file.secret')}
${reader('written', 'written.txt', 'terraform_data.script')}
${reader('untouched', 'other.json', 'terraform_data.script')}`
  expect(verdicts(withState(config(1)), config(2))).toMatchObject({
    'terraform_data.spelled': false,
    'terraform_data.typed': false,
    'terraform_data.written': false,
    'terraform_data.untouched': true,
  })
})
