/** How long an answer waits for a slower one. */
const LONGEST_WAIT_MS = 60

const underWay = new Set<Promise<unknown>>()

/**
 * Holds an answer until the others that are under way have come. What one click changes is then painted once, and
 * without a graphics card a painting costs more than the answers do.
 */
export async function together<Answer>(asked: Promise<Answer>): Promise<Answer> {
  underWay.add(asked)
  const answer = await asked.finally(() => underWay.delete(asked))
  await Promise.race([
    Promise.allSettled(underWay),
    new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS)),
  ])
  return answer
}
