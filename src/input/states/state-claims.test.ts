import { readFileSync } from 'node:fs'
import { MessageChannel } from 'node:worker_threads'
import { expect, test } from 'vitest'
import { analyse } from '../../core/analysis/analyse'
import { readPlans } from '../../core/plan/read-plans'
import { membersOf, zipOf } from '../../testing/made-up-plans'
import { casePath } from '../../testing/recorded-plans'
import { searchedBy, searchUnclaimed, STATES } from './state-claims'

const PLAN = readFileSync(casePath('seed-group-members-reread'))

function line() {
  const claims = new Int32Array(new SharedArrayBuffer(4 * STATES.length))
  const { port1, port2 } = new MessageChannel()
  return {
    searchedState: searchedBy({ claims, port: port1 }),
    help: (plan) => searchUnclaimed(plan, { claims, port: port2 }),
  }
}

test('states that the helper searched give the same analysis, and are not unpacked again', () => {
  const { searchedState, help } = line()
  help(PLAN)
  const withoutStates = zipOf({ ...membersOf(PLAN), tfstate: 'unreadable', 'tfstate-prev': 'unreadable' })
  expect(analyse(readPlans(withoutStates, { searchedState })[0])).toEqual(analyse(readPlans(PLAN)[0]))
})

test('a state that the analysis comes to first is left to it, with no wait', () => {
  const { searchedState, help } = line()
  expect(searchedState('tfstate')).toBeUndefined()
  help(PLAN)
  expect(searchedState('tfstate')).toBeUndefined()
  expect(searchedState('tfstate-prev')?.length).toBeGreaterThan(0)
})

test('a damaged state is reported by the analysis', () => {
  const { searchedState, help } = line()
  const damaged = zipOf({ ...membersOf(PLAN), 'tfstate-prev': '{"resources": [' })
  help(damaged)
  expect(() => analyse(readPlans(damaged, { searchedState })[0])).toThrow(/damaged|cut short|JSON/)
})
