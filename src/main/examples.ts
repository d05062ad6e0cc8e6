import { fileURLToPath } from 'node:url'
import { InputError } from '../core/input-error'
import type { Example } from '../ipc/messages'

/** Each id names a saved plan in resources/examples. */
export const EXAMPLES: readonly Example[] = [
  {
    id: 'one-tag-replaces-database',
    title: 'One tag on AWS',
    description: 'A tag on the network defers two lookups, and a database and three servers are replaced.',
  },
  {
    id: 'new-user-replaces-access',
    title: 'One new user',
    description: "A module's depends_on defers every lookup, so everyone's access is replaced.",
  },
  {
    id: 'platform-release',
    title: 'Several causes at once',
    description: 'A tag, a release and an upgrade in one commit. Only some replacements are needed.',
  },
  {
    id: 'removed-list-item',
    title: 'An item removed from a list',
    description: 'Every later instance slides down one index and is replaced.',
  },
  {
    id: 'unknown-spoils-json',
    title: 'One unknown in a JSON text',
    description: 'A new id makes a whole encoded map unknown.',
  },
]

export function examplePath(id: string): string {
  if (!EXAMPLES.some((example) => example.id === id)) throw new InputError(`There is no example named ${id}.`)
  return fileURLToPath(import.meta.resolve(`../../resources/examples/${id}.tfplan`))
}
