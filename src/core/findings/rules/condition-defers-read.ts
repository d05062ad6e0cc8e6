import type { Rule } from '../rule'
import { waitingBy } from '../waiting'

export const conditionDefersRead: Rule = {
  id: 'condition-defers-read',
  find: (trace) =>
    waitingBy(trace, 'condition').map(({ effect, clause, hazard }) => ({
      title: 'A condition defers a lookup',
      message: `A lookup with a precondition or postcondition waits for everything upstream of it, even through locals. This one ${effect}`,
      fix: 'Move the condition to a resource or an output that uses the lookup. It is still checked before that resource changes.',
      place: clause.place,
      hazard,
    })),
}
