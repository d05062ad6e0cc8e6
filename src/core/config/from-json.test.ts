import { existsSync, readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { referencesIn } from '../hcl/references'
import { configFromJson } from './from-json'

function bodyOf(expressions) {
  const resources = [{ mode: 'managed', type: 'a_b', name: 'c', expressions }]
  return configFromJson({ root_module: { resources } }).resources.get('a_b.c').body
}

function pathsIn(expression) {
  return referencesIn(expression).map(({ root, steps }) =>
    [root, ...steps.map((step) => step.name ?? step.key.value)].join(' '),
  )
}

it.each([
  [
    ['a.b[0].id', 'a.b[0]', 'a.b', 'a.b'],
    ['a b 0 id', 'a b'],
  ],
  [
    ['module.m["x.y"].out', 'module.m["x.y"]', 'var.ab', 'var.a'],
    ['module m x.y out', 'var ab', 'var a'],
  ],
  [['var.m["a"b"]', 'var.m'], ['var m']],
])('drops the prefixes that Terraform adds to %j', (references, expected) => {
  expect(pathsIn(bodyOf({ x: { references } }).attributes.get('x').expression)).toEqual(expected)
})

it('tells constants, opaque expressions and nested blocks apart', () => {
  const { attributes, blocks } = bodyOf({
    tags: { constant_value: { a: ['${x}', null] } },
    unset: { constant_value: null },
    stamp: {},
    disk: [{ size: { constant_value: 1 } }, {}],
    timeouts: { references: { constant_value: '1h' } },
  })
  expect([...attributes.values()].map(({ expression }) => expression)).toMatchObject([
    {
      kind: 'object',
      entries: [{ key: { value: 'a' }, value: { items: [{ value: '${x}' }, { value: null }] } }],
    },
    { kind: 'literal', value: null },
    { kind: 'references', references: [] },
  ])
  expect(blocks.map(({ type, body }) => [type, ...body.attributes.keys()])).toEqual([
    ['disk', 'size'],
    ['disk'],
    ['timeouts', 'references'],
  ])
})

it('reads calls, variables, outputs and providers', () => {
  const config = configFromJson({
    provider_config: {
      'aws.standby': { name: 'aws', alias: 'standby' },
      'module.m:aws': { name: 'aws', module_address: 'module.m' },
    },
    root_module: {
      module_calls: {
        m: {
          for_each_expression: { references: ['var.users'] },
          depends_on: ['module.n["a"]'],
          module: {
            resources: [{ mode: 'data', type: 'aws_x', name: 'y', provider_config_key: 'module.m:aws.b' }],
            variables: { token: { sensitive: true, default: 'x' } },
            outputs: { o: { expression: { references: ['var.token'] } } },
          },
        },
      },
    },
  })
  const { forEach, dependsOn, module } = config.calls.get('m')
  expect([forEach.expression, ...dependsOn.targets].flatMap(pathsIn)).toEqual(['var users', 'module n a'])
  expect(module).toMatchObject({ path: 'module.m', detail: 'references' })
  expect(module.resources.get('data.aws_x.y').provider).toBe('aws.b')
  expect(module.variables.get('token')).toMatchObject({
    secret: true,
    default: { expression: { value: 'x' } },
  })
  expect(pathsIn(module.outputs.get('o').value.expression)).toEqual(['var token'])
  expect([[...config.providers.keys()], module.providers.size]).toEqual([['aws.standby'], 0])
})

it('declares what each version of Terraform plans to create', () => {
  const paths = readdirSync('fixtures/versions').map((name) => `fixtures/versions/${name}/plan.json`)
  const blocksIn = ({ path, resources, calls }) => [
    ...[...resources.keys()].map((name) => (path ? `${path}.${name}` : name)),
    ...[...calls.values()].flatMap(({ module }) => blocksIn(module)),
  ]
  const plans = paths.filter(existsSync).map((path) => JSON.parse(readFileSync(path, 'utf8')))
  expect(plans.length).toBeGreaterThan(10)
  for (const plan of plans) {
    const created = plan.resource_changes.filter(({ change }) => change.actions.includes('create'))
    const blocks = created.map(({ address }) => address.replace(/\[(\d+|"(\\.|[^"\\])*")\]/g, ''))
    expect(blocksIn(configFromJson(plan.configuration))).toEqual(expect.arrayContaining(blocks))
  }
})

it('survives any shape', () => {
  const fields = `root_module provider_config resources module_calls module variables outputs expressions expression
    references constant_value depends_on provisioners count_expression type name default __proto__`
  const key = fc.constantFrom(...fields.split(/\s+/))
  const anything = fc.anything({ key, maxDepth: 6, maxKeys: 8 })
  const property = fc.property(key, anything, (name, junk) => {
    const resources = [junk, { type: 'a_b', name: 'c', [name]: junk }]
    const shapes = [junk, { root_module: { resources, [name]: junk }, provider_config: junk }]
    for (const shape of shapes) expect(configFromJson(shape).detail).toBe('references')
  })
  fc.assert(property, { seed: 1, numRuns: 500 })

  let deep = {}
  for (let level = 0; level < 50_000; level++) deep = { module_calls: { m: { module: deep } } }
  expect(configFromJson({ root_module: deep }).calls.size).toBe(1)
  expect(bodyOf({ x: { constant_value: deep }, y: deep }).blocks).toHaveLength(1)
})
