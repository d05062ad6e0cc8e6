import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, it } from 'vitest'
import { checkRecording } from './check-recording'
import { recordingOf } from './record'

const cache = mkdtempSync(join(tmpdir(), 'knockon-oracle-'))
afterAll(() => rmSync(cache, { recursive: true }))

it.each([1004, 1101, 1103])('names the roots that Terraform shows for seed %i', (seed) => {
  const { directory, outcome } = recordingOf(seed, cache)
  expect(outcome.refused).toBeUndefined()
  const scores = checkRecording(directory, outcome)
  expect(scores.length).toBeGreaterThan(2)
  expect(scores.filter(({ verdict }) => verdict !== 'right')).toEqual([])
})
