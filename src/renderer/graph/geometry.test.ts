import { expect, it } from 'vitest'
import { alignWithin, nearestTowards } from './geometry'

it('an arrow key prefers the node in line to a nearer one far aside, and never goes back', () => {
  const [behind, aside, inLine] = [
    { x: -10, y: 0 },
    { x: 50, y: 90 },
    { x: 200, y: 5 },
  ]
  expect(nearestTowards([behind, aside, inLine], { x: 0, y: 0 }, { x: 1, y: 0 })).toBe(inLine)
  expect(nearestTowards([behind], { x: 0, y: 0 }, { x: 1, y: 0 })).toBeUndefined()
})

it('a view stops at the edge of a longer span, and moves just enough to hold a shorter one', () => {
  expect(alignWithin(0, 100, 500, 1000)).toBe(50)
  expect(alignWithin(0, 100, 200, 20)).toBe(160)
  expect(alignWithin(190, 100, 200, 20)).toBe(190)
})
