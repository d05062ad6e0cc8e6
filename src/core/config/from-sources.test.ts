import { describe, expect, it } from 'vitest'
import { configFromSources } from './from-sources'

function source(key, files) {
  const directory = key ? `modules/${key}` : '.'
  const prefix = key ? `${directory}/` : ''
  return {
    key,
    directory,
    files: Object.entries(files).map(([name, text]) => ({ path: prefix + name, text })),
  }
}

const root = (files) => configFromSources([source('', files)])
const textOf = ({ file, expression }) => file.text.slice(expression.start, expression.end)

describe('declarations', () => {
  const config = root({
    'main.tf': `
      resource "aws_instance" "web" {
        count      = 2
        provider   = "aws.standby"
        ami        = "x"
        depends_on = ["aws_vpc.main", module.m]
        disk {}
        provisioner "local-exec" {}
        _ { count = 5 }
        lifecycle {
          prevent_destroy      = true
          ignore_changes       = [tags["a.b"], "disk.0.size", all]
          replace_triggered_by = [aws_vpc.main.id]
          precondition {}
        }
      }
      data "google_project" "p" {
        lifecycle { ignore_changes = all }
      }
      ephemeral "random_password" "p" {}
      check "up" {
        data "http" "health" {}
      }
      variable "old" { type = "list" }
      variable "token" {
        ephemeral = true
        nullable  = false
      }
      output "o" { sensitive = false }
      provider "aws" { alias = "standby" }
      module "m" {
        source    = "./m"
        providers = { aws = aws.standby, "aws.b" = aws.each["k"] }
        provider  = "an ordinary input"
      }`,
  })

  it('keeps meta-arguments apart from arguments', () => {
    const web = config.resources.get('aws_instance.web')
    expect([...web.body.attributes.values()].map(textOf)).toEqual(['"x"', '5'])
    expect(web).toMatchObject({
      body: { blocks: [{ type: 'disk' }] },
      count: { expression: { value: 2 } },
      provider: 'aws.standby',
      dependsOn: { targets: [{ source: { name: 'aws_vpc' }, line: 6 }, { source: { name: 'module' } }] },
      ignoreChanges: [['tags', 'a.b'], ['disk', 0, 'size'], ['all']],
      replaceTriggeredBy: { targets: [{ steps: [{ name: 'main' }, { name: 'id' }] }] },
      preventDestroy: { line: 11 },
      conditions: [{ type: 'precondition' }],
      provisioners: [{ labels: ['local-exec'] }],
    })
    const call = config.calls.get('m')
    expect([...call.body.attributes.keys()]).toEqual(['provider'])
    expect(Object.fromEntries(call.providers)).toEqual({ aws: 'aws.standby', 'aws.b': 'aws.each' })
  })

  it('reads every other kind of block', () => {
    expect(Object.fromEntries(config.resources)).toMatchObject({
      'data.google_project.p': { provider: 'google', ignoreChanges: 'all', inCheck: false },
      'ephemeral.random_password.p': { mode: 'ephemeral' },
      'data.http.health': { inCheck: true },
    })
    expect(Object.fromEntries(config.variables)).toMatchObject({
      old: { type: { name: 'list', args: [{ name: 'any' }] }, nullable: true, secret: false },
      token: { nullable: false, secret: true },
    })
    expect(config.outputs.get('o').secret).toBe(false)
    expect([...config.providers.keys()]).toEqual(['aws.standby'])
  })
})

describe('override files', () => {
  const config = root({
    'b_override.tf.json': '{ "resource": { "a_b": { "c": { "y": "last", "net": { "n": 1 } } } } }',
    'a_override.tf': `
      locals { l = 2 }
      variable "v" { default = 2 }
      resource "a_b" "c" {
        y = "first"
        dynamic "disk" {}
        lifecycle {
          prevent_destroy      = true
          ignore_changes       = []
          replace_triggered_by = [a_b.d]
        }
      }`,
    'main.tf': `
      locals { l = 1 }
      variable "v" { sensitive = true }
      resource "a_b" "c" {
        x = "kept"
        y = "base"
        disk {}
        disk {}
        net {}
        other {}
        lifecycle { ignore_changes = [x] }
      }`,
  })
  const resource = config.resources.get('a_b.c')

  it('replace arguments in the order of their names, each keeping its own file', () => {
    expect(textOf(resource.body.attributes.get('x'))).toBe('"kept"')
    expect(textOf(resource.body.attributes.get('y'))).toBe('"last"')
    expect(textOf(config.locals.get('l'))).toBe('2')
    expect(resource.block.file.path).toBe('main.tf')
    expect(config.variables.get('v')).toMatchObject({ secret: true, default: { expression: { value: 2 } } })
  })

  it('replace nested blocks by type, and merge lifecycle', () => {
    expect(resource.body.blocks.map(({ type }) => type)).toEqual(['other', 'dynamic'])
    expect(resource).toMatchObject({ ignoreChanges: [['x']], preventDestroy: { line: 8 } })
    expect(resource.replaceTriggeredBy).toBeUndefined()
  })
})

it('lets a .tofu file shadow its .tf twin, and skips what is no configuration', () => {
  const config = root({ 'a.tf': '{', 'a.tofu': '', 'a.tf.json': '{}', '.#a.tf': '{', 'x.tfvars': '{' })
  expect(config.files.map(({ path }) => path)).toEqual(['a.tf.json', 'a.tofu'])
  expect(config.detail).toBe('source')
})

it('confines a bad file or a missing module to that module', () => {
  const config = configFromSources([
    source('', { 'main.tf': 'module "a" {}' }),
    source('a', { 'bad.tf': '\nx = "hunter2', 'good.tf': 'module "b" {}' }),
  ])
  const a = config.calls.get('a').module
  expect(config.detail).toBe('source')
  expect(a).toMatchObject({
    detail: 'partial',
    problems: ['modules/a/bad.tf:2 could not be parsed: a string is not closed.'],
  })
  expect(a.calls.get('b').module).toMatchObject({
    path: 'module.a.module.b',
    detail: 'partial',
    problems: ['The source of module.a.module.b is missing.'],
  })
})

it('parses a text once, and still tells its copies apart', () => {
  const files = { 'main.tf': 'locals { l = var.x }' }
  const calls = source('', { 'main.tf': 'module "a" {}\nmodule "b" {}' })
  const config = configFromSources([calls, source('a', files), source('b', files)])
  const [a, b] = [...config.calls.values()].map(({ module }) => module.locals.get('l'))
  expect(a.expression).toBe(b.expression)
  expect([a.file.path, b.file.path]).toEqual(['modules/a/main.tf', 'modules/b/main.tf'])
})
