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
