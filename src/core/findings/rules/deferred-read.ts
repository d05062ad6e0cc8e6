import type { Rule } from '../rule'
import { waitingBy } from '../waiting'

/** The input shows that a read waits, but not what makes it. */
export const deferredRead: Rule = {
  id: 'deferred-read',
  find: (trace) =>
    waitingBy(trace, 'unidentified').map(({ effect, hazard }) => ({
      title: 'A lookup waits for a pending change',
      message: `Something that this input does not show ${effect}`,
      fix: 'Look for `depends_on` on the lookup or on a module around it, a direct reference to a changing resource, or a condition. The saved plan shows the line.',
      place: undefined,
      hazard,
    })),
}
