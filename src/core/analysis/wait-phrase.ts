import type { WaitRule } from './analysis'

/** What makes a read wait, as the subject of a sentence. */
export const WAIT_SUBJECTS: Readonly<Record<WaitRule, string>> = {
  'depends-on': '`depends_on`',
  'module-depends-on': '`depends_on` on a module',
  'direct-reference': 'A direct reference',
  condition: 'A condition',
  unidentified: 'Some dependency',
}
