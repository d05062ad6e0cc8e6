import { afterEach, expect, test, vi } from 'vitest'
import { KeptAnswers } from './kept-answers'

afterEach(() => vi.useRealTimers())

/** Each question is answered after as many milliseconds as it says, and a negative one fails. */
function answering() {
  vi.useFakeTimers()
  const request = vi.fn(async (ms) => {
    await new Promise((resolve) => setTimeout(resolve, Math.abs(ms)))
    return ms < 0 ? { ok: false } : { ok: true, value: ms }
  })
  const answers = new KeptAnswers(request)
  const shown = []
  const ask = (ms) => void answers.ask(ms).then(() => shown.push(ms))
  return { answers, request, shown, ask }
}

test('an answer is asked for once and then at hand, unless it failed', async () => {
  const { answers, request, ask } = answering()
  for (const ms of [5, 5, -5]) ask(ms)
  await vi.runAllTimersAsync()
  expect(request).toHaveBeenCalledTimes(2)
  expect([answers.known(5), answers.known(-5)]).toEqual([{ ok: true, value: 5 }, undefined])
})

test('answers to one click come together, but a slow one holds no other back for long', async () => {
  const { shown, ask } = answering()
  for (const ms of [5, 20]) ask(ms)
  await vi.advanceTimersByTimeAsync(19)
  expect(shown).toEqual([])
  await vi.advanceTimersByTimeAsync(1)
  expect(shown).toHaveLength(2)

  for (const ms of [6, 5000]) ask(ms)
  await vi.advanceTimersByTimeAsync(100)
  expect(shown.slice(2)).toEqual([6])
})
