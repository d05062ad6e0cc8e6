import type { ReactNode } from 'react'
import type { CauseDetail } from '../../core/views/view-model'
import { Prose } from '../controls/prose'
import { useNavigation } from '../state/navigation'
import { useSession } from '../state/session'
import { Chain } from './chain'
import { Findings } from './finding-card'
import { LinkSection, Section, Sheet } from './sheet'

export function CauseInspector({ detail }: { readonly detail: CauseDetail }): ReactNode {
  const { title, subject, story, chain, findings, roots, replacements } = detail
  const inCausesView = useNavigation(({ place }) => place.view === 'causes')
  const comparing = useSession((session) => session.comparing !== undefined)
  // The Causes view has the story above the graph, and the replacements beside it.
  const alone = !inCausesView || comparing
  return (
    <Sheet kind={title} address={subject}>
      {alone && (
        <Section name="What happened">
          <p>
            <Prose text={story} />
          </p>
        </Section>
      )}
      {chain.length > 0 && (
        <Section
          name={replacements.length > 1 ? 'Why one of them is replaced' : 'How it leads to the replacement'}
        >
          <Chain steps={chain} />
        </Section>
      )}
      <Findings findings={findings} />
      <LinkSection name="Starts with" links={roots} />
      {alone && <LinkSection name="Replaces" links={replacements} />}
    </Sheet>
  )
}
