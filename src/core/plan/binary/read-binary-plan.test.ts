import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { membersOf, resourceChange, savedPlan, zipOf } from '../../../testing/made-up-plans'
import {
  casePath,
  readCase,
  readOnePlan,
  readShape,
  readVersion,
  versionPath,
} from '../../../testing/recorded-plans'
import { InputError } from '../../input-error'
import { UNKNOWN } from '../plan-value'

const changeOf = (plan, address) => plan.changes.find((change) => change.address.text === address)
const listed = (instances) =>
  instances.map(({ address, value, sensitivePaths }) => [address.text, value, sensitivePaths])

describe('a saved plan', () => {
  it('tells what is replaced, and by which path', () => {
    const plan = readVersion('terraform-1.15.5')
    expect(plan).toMatchObject({
      format: 'binary',
      tool: 'Terraform',
      toolVersion: '1.15.5',
      workspace: 'default',
    })
    expect(changeOf(plan, 'module.app.null_resource.server')).toMatchObject({
      action: 'replace',
      order: 'destroy-first',
      reason: 'replace_because_cannot_update',
      replacePaths: [['triggers']],
      before: { triggers: { name: 'app-728c5444' } },
      after: { id: UNKNOWN, triggers: { name: UNKNOWN } },
    })
  })

  it('tells moved, imported, forgotten and drifted objects', () => {
    const plan = readShape('tofu/plan.tfplan')
    expect(plan.tool).toBe('OpenTofu')
    expect(plan.changes.flatMap(({ movedFrom }) => movedFrom?.text ?? [])).toEqual([
      'terraform_data.old_name',
    ])
    expect(changeOf(plan, 'terraform_data.imported').importing).toBe(true)
    expect(changeOf(plan, 'terraform_data.forgotten')).toMatchObject({ action: 'forget', after: null })
    expect(plan.drift.map(({ address, action }) => [address.text, action])).toEqual([
      ['local_file.drifted', 'delete'],
    ])
  })

  it('sorts integer keys by value', () => {
    const counted = readShape('terraform/plan.tfplan').changes.filter(
      ({ address }) => address.name === 'counted',
    )
    expect(counted.map(({ address }) => address.key)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
  })

  it('has one object for both sides of a no-op', () => {
    const { before, after } = changeOf(readVersion('terraform-1.15.5'), 'random_password.stable')
    expect(before).toMatchObject({ id: 'none' })
    expect(after).toBe(before)
  })

  it.each([
    ['terraform/destroy', { mode: 'destroy' }],
    ['terraform/refresh-only', { mode: 'refresh-only', changes: [] }],
    ['terraform/empty', { mode: 'normal', partial: true, targets: ['terraform_data.seed'] }],
  ])('labels %s', (name, expected) => expect(readShape(`${name}.tfplan`)).toMatchObject(expected))

  it('trusts its marks from 1.8 on', () => {
    expect(['terraform-1.7.5', 'terraform-1.8.5'].map((name) => readVersion(name).marksSecrets)).toEqual([
      false,
      true,
    ])
  })

  it('survives fields, actions and reasons of later releases', () => {
    const plan = readOnePlan(
      savedPlan([
        [500_000_001, 'temporary'],
        [22, 'a name in OpenTofu, a message in Terraform'],
        resourceChange(
          'a.future',
          99,
          [{ id: 'x' }],
          [
            [12, 99],
            [77, 1],
          ],
        ),
        resourceChange('ephemeral.a.opened', 9, []),
        resourceChange('a.kept', 9, [{ id: 'x' }, { id: 'y' }]),
        resourceChange('a.kept', 5, [{ id: 'w' }], [[7, '0a1b2c3d']]),
      ]),
    )
    expect(plan.changes.map(({ address, action, deposedKey }) => [address.text, action, deposedKey])).toEqual(
      [
        ['a.future', 'other', undefined],
        ['a.kept', 'replace', undefined],
        ['a.kept', 'delete', '0a1b2c3d'],
        ['ephemeral.a.opened', 'other', undefined],
      ],
    )
  })

  it('decodes values and states only when they are used', () => {
    const plan = readOnePlan(savedPlan([resourceChange('a.b', 1, [Uint8Array.of(0xc1)])], { tfstate: '{' }))
    expect(() => plan.changes[0].after).toThrow(InputError)
    expect(() => plan.refreshedState.dataInstances()).toThrow('a state in it cannot be read')
  })
})

describe('its sources', () => {
  it('are named from the root module', () => {
    const file = readCase('seed-group-members-reread')
      .sources.flatMap(({ files }) => files)
      .find(({ path }) => path === 'modules/warehouse-access/main.tf')
    expect(file.text).toBe(readFileSync(casePath('seed-group-members-reread', `after/${file.path}`), 'utf8'))
  })

  it('are shared by the calls of one module, and keep no source URL', () => {
    const manifest = [
      { Key: '', Dir: 'live' },
      { Key: 'a', Dir: 'live\\m', Source: 'git::https://CANARY@example.com/m' },
      { Key: 'b', Dir: 'live/m/' },
    ]
    const members = {
      'tfconfig/modules.json': JSON.stringify(manifest),
      'tfconfig/m-a/x.tf': '#',
      'tfconfig/m-b/x.tf': '#',
    }
    const { sources } = readOnePlan(savedPlan([], members))
    expect(sources.map(({ directory }) => directory)).toEqual(['.', 'm', 'm'])
    expect(sources[1].files).toEqual([{ path: 'm/x.tf', text: '#' }])
    expect(sources[2].files[0]).toBe(sources[1].files[0])
    expect(JSON.stringify(sources)).not.toContain('CANARY')
  })
})

describe('its states', () => {
  it('keep what a deferred lookup returned last time', () => {
    const { previousState, refreshedState } = readVersion('terraform-1.15.5')
    expect(refreshedState.dataInstances()).toEqual([])
    expect(listed(previousState.dataInstances())).toMatchObject([
      ['module.app.data.null_data_source.lookup', { outputs: { name: 'app-728c5444' } }, []],
    ])
  })

  it('give values that equal `before`, though a real object looks like a wrapper', () => {
    const plan = readShape('terraform/plan.tfplan')
    const instance = plan.refreshedState.sensitiveInstances().find(({ address }) => address.name === 'values')
    expect(instance.value).toEqual(changeOf(plan, 'terraform_data.values').before)
    expect(instance.value.input.typed).toEqual({ type: 'string', value: 'x' })
    expect(instance.sensitivePaths).toEqual([['input', 'secret']])
  })

  it('on one line are not misled by an attribute that looks like a resource', () => {
    const attributes = { a: { mode: 'data', name: 'n', type: 't' }, b: '"mode":"data","type":"t","name":"n"' }
    const instances = [{ attributes, sensitive_attributes: [[{ type: 'get_attr', value: 'b' }]] }]
    const resources = [
      { mode: 'managed', type: 'a', name: 'plain', instances: [{ attributes }] },
      { module: 'module.m["{"]', mode: 'managed', type: 'a', name: 'marked', instances },
    ]
    const { refreshedState } = readOnePlan(
      savedPlan([], { tfstate: JSON.stringify({ version: 4, resources }) }),
    )
    expect(refreshedState.dataInstances()).toEqual([])
    expect(listed(refreshedState.sensitiveInstances())).toEqual([
      ['module.m["{"].a.marked', attributes, [['b']]],
    ])
  })

  it.each([0, 1, 4, '\t'])('read the same when indented by %j', (indent) => {
    const members = membersOf(readFileSync(versionPath('terraform-1.15.5')))
    const reformatted = JSON.stringify(JSON.parse(members['tfstate-prev'].toString()), null, indent)
    const state = readOnePlan(zipOf({ ...members, 'tfstate-prev': reformatted })).previousState
    const original = readVersion('terraform-1.15.5').previousState
    expect(original.sensitiveInstances()).toHaveLength(3)
    expect(listed(state.sensitiveInstances())).toEqual(listed(original.sensitiveInstances()))
    expect(listed(state.dataInstances())).toEqual(listed(original.dataInstances()))
  })
})

describe('an encrypted plan', () => {
  const bytes = readFileSync(versionPath('tofu-1.11.5-encrypted'))
  const withMeta = (meta) =>
    JSON.stringify({
      ...JSON.parse(bytes.toString()),
      meta: { key: Buffer.from(JSON.stringify(meta)).toString('base64') },
    })

  it.each([
    [undefined, 'needs its passphrase'],
    ['', 'needs its passphrase'],
    ['wrong', 'does not open'],
  ])('asks again when the passphrase is %j', (passphrase, message) => {
    expect(() => readOnePlan(bytes, passphrase)).toThrow(
      expect.objectContaining({ needs: 'passphrase', message: expect.stringContaining(message) }),
    )
  })

  it.each([
    [{ ciphertext_blob: 'AA==' }, 'key service'],
    [{ salt: 'AA==', iterations: 2e9, hash_function: 'sha512', key_length: 32 }, 'which is the limit'],
    [{ salt: 'AA==', iterations: 1, hash_function: 'md5', key_length: 32 }, 'settings cannot be read'],
  ])('does not ask when no passphrase would help: %j', (meta, message) => {
    expect(() => readOnePlan(withMeta(meta), 'any')).toThrow(
      expect.objectContaining({ needs: undefined, message: expect.stringContaining(message) }),
    )
  })
})
