import { describe, expect, test } from 'vitest'
import { Applied } from '../../testing/explained'
import {
  readCase,
  readOnePlan,
  readVersion,
  versionNames,
  versionSecrets,
} from '../../testing/recorded-plans'
import { analyse } from '../analysis/analyse'
import { redactRanges, SecretStrings } from './secret-strings'

const leaksIn = (analysis) => JSON.stringify(analysis).match(/.{0,60}(CANARY|YRANAC|Q0FOQVJZ).{0,20}/g)

describe.each(['plan.tfplan', 'plan.json', 'plan.txt'])('%s', (file) => {
  test.each(versionNames(file).filter((name) => versionSecrets(name).length > 0))(
    'of %s gives an analysis with no secret',
    (name) => {
      const text = JSON.stringify(analyse(readVersion(name, file)))
      expect(versionSecrets(name).filter((secret) => text.includes(secret))).toEqual([])
    },
  )
})

test('a secret stays hidden where Terraform lost its mark, and its neighbours stay visible', () => {
  const analysis = analyse(readCase('sensitive-value-on-unknown-path'))
  const login = analysis.changes.find(({ name }) => name === 'login')!
  expect(JSON.stringify(analysis)).not.toContain('CANARY')
  expect(login.attributes).toMatchObject([
    { path: 'input.connection_limit', before: '20', after: '50' },
    { path: 'output', secret: true },
  ])
})

test('a plan without dependable marks gives no values and no literals, until they are asked for', () => {
  const plan = readVersion('terraform-1.5.7')
  const values = (analysis) =>
    analysis.changes.flatMap(({ attributes }) => attributes.flatMap(({ before }) => before ?? []))
  expect(values(analyse(plan))).toEqual([])
  expect(JSON.stringify(analyse(plan).excerpts)).not.toContain('small')
  const revealed = analyse(plan, { revealValues: true })
  expect(values(revealed)).toContain('"1"')
  expect(JSON.stringify(revealed)).not.toContain('CANARY')
})

test('what is derived from a secret, or only looks like one, is hidden in values, addresses, excerpts and patches', () => {
  const config = (n) => `variable "key" {
  default   = "CANARY-default-${n}"
  sensitive = true
}
provider "tls" {
  proxy { url = "https://CANARY-proxy.example" }
}
resource "terraform_data" "vault" { input = { held = var.key, size = ${n} } }
resource "terraform_data" "copy" { triggers_replace = strrev(terraform_data.vault.output.held) }
locals { held = terraform_data.vault.output.held }
resource "terraform_data" "far" { triggers_replace = replace(local.held, "-", "+") }
resource "terraform_data" "twice" { triggers_replace = upper(terraform_data.copy.triggers_replace) }
resource "terraform_data" "keyed" {
  for_each         = toset([nonsensitive(var.key)])
  triggers_replace = ${n}
}
resource "terraform_data" "named" {
  input            = { admin_password = "CANARY-named-${n}", url = "pg://app:CANARY-url-${n}@db/x" }
  triggers_replace = terraform_data.vault.output.size
}
resource "terraform_data" "plain" { input = { name = "n", size = ${n} } }
resource "terraform_data" "near" {
  input            = sensitive("CANARY-inline")
  triggers_replace = terraform_data.plain.output.name
}
resource "terraform_data" "map" { input = sensitive({ CANARY-map-key = "v${n}" }) }
output "leak" { value = base64encode(terraform_data.vault.output.held) }
`
  const directory = new Applied(config(1))
  const analysis = analyse(directory.plan(config(2)))
  const text = JSON.stringify(analysis)
  expect(leaksIn(analysis)).toBeNull()
  expect(analysis.changes.filter(({ name }) => name === 'keyed').map(({ key }) => key)).toEqual([
    '(sensitive 1)',
    '(sensitive 2)',
  ])
  expect(text).toContain('terraform_data.plain.output.name')
  expect(analysis.findings.map(({ rule, patch }) => [rule, patch])).toContainEqual([
    'computed-attribute-read',
    undefined,
  ])

  const fromJson = analyse(readOnePlan(directory.terraform('show', '-json', 'plan.tfplan')))
  expect(leaksIn(fromJson)).toBeNull()
})

test('a secret is found escaped, encoded and line by line, and a short one only as a whole value', () => {
  const strings = new SecretStrings()
  strings.add(['pa"ss\\word', 'first line\nsecond line', 'abc'])
  expect(strings.redact('x = "pa\\"ss\\\\word" # second line')).toBe('x = "(sensitive)" # (sensitive)')
  expect([btoa('pa"ss\\word'), 'abc', 'abcd'].map((text) => strings.holds(text))).toEqual([true, true, false])
})

test('redacting keeps line numbers', () => {
  expect(
    redactRanges('a\nbb\ncc\nd', [
      [2, 6],
      [4, 7],
    ]),
  ).toBe('a\n(sensitive)\n\nd')
})
