import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Applied } from '../../src/testing/explained'
import { membersOf } from '../../src/testing/made-up-plans'
import { leavesTrace } from './outcome'

const ADDRESS = 'terraform_data.a'

test("`-replace` of a tainted instance leaves no trace: Terraform's saved plan is the same without it", () => {
  const directory = new Applied('resource "terraform_data" "a" {}')
  const saved = (...args) => {
    directory.plan({}, ...args)
    const members = Object.entries(membersOf(readFileSync(join(directory.folder, 'plan.tfplan'))))
    return members.map(([name, bytes]) => [
      name,
      bytes.toString('latin1').replace(/\d{4}-\d\d-\d\dT[\d:]+Z/, ''),
    ])
  }
  expect(saved(`-replace=${ADDRESS}`)).not.toEqual(saved())
  directory.terraform('taint', ADDRESS)
  expect(saved(`-replace=${ADDRESS}`)).toEqual(saved())

  const outcome = (reason) => ({ existing: [], joint: [{ address: ADDRESS, action: 'replace', reason }] })
  const trial = { kind: 'replace', roots: [ADDRESS] }
  expect(leavesTrace(trial, outcome('tainted'))).toBe(false)
  expect(leavesTrace(trial, outcome('requested'))).toBe(true)
})
