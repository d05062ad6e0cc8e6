import './workbench.css'
import { Tabs } from 'radix-ui'
import { useEffect, useMemo, type ReactNode } from 'react'
import type { Overview } from '../../core/views/view-model'
import type { PlanDocument } from '../../ipc/messages'
import { CausesSidebar } from '../causes/causes-sidebar'
import { CausesView } from '../causes/causes-view'
import { useCause } from '../causes/use-cause'
import { ChangesFilters } from '../changes/changes-filters'
import { ChangesTable } from '../changes/changes-table'
import { ComparisonSidebar } from '../comparison/comparison-sidebar'
import { DependenciesSidebar } from '../dependencies/dependencies-sidebar'
import { DependenciesView } from '../dependencies/dependencies-view'
import { Inspector } from '../inspector/inspector'
import { adjust, showView, useNavigation } from '../state/navigation'
import { PlanContext, usePlan } from '../state/plan-context'
import { useSession } from '../state/session'
import { useAnswer } from '../state/use-answer'
import { Banners } from './banners'
import { Headline } from './headline'
import { Panes } from './panes'
import { Toolbar, VIEWS } from './toolbar'

interface WorkbenchProps {
  readonly document: PlanDocument
  readonly plan: number
  readonly overview: Overview
}

export function Workbench({ document, plan, overview }: WorkbenchProps): ReactNode {
  const view = useNavigation(({ place }) => place.view)
  const shown = useMemo(
    () => ({ plan: { document: document.id, plan }, document, overview }),
    [document, plan, overview],
  )
  return (
    <PlanContext value={shown}>
      <Tabs.Root
        className="workbench"
        value={view}
        onValueChange={(value) => showView(VIEWS.find((each) => each.view === value)?.view ?? view)}
      >
        <Toolbar />
        <main>
          <Headline />
          <Banners />
          <Tabs.Content value={view} tabIndex={-1} className="workspace">
            <Workspace />
          </Tabs.Content>
        </main>
      </Tabs.Root>
    </PlanContext>
  )
}

function Workspace(): ReactNode {
  const { plan } = usePlan()
  const { view, subject, cause } = useNavigation(({ place }) => place)
  const comparing = useSession((session) => session.comparing)
  const ofCause = useCause(cause)
  const ofSubject = useAnswer(
    'view:detail',
    subject && subject.kind !== 'cause' ? { ...plan, subject, cause } : null,
  )
  const rows = useAnswer('view:rows', view === 'changes' ? plan : null)

  const story = ofCause.value?.kind === 'cause' ? ofCause.value : undefined
  const detail = subject && (subject.kind === 'cause' ? story : (ofSubject.value ?? story))

  // A change that lies on another cause's chains takes the view along to that cause.
  useEffect(() => {
    if (detail?.kind !== 'change') return
    const present = useNavigation.getState().place.cause
    if (detail.causes.length > 0 && !detail.causes.some((each) => each === present))
      adjust({ cause: detail.causes[0] })
  }, [detail])

  const inspector = (
    <Inspector
      detail={detail}
      failure={ofSubject.failure ?? ofCause.failure}
      pending={ofCause.pending || ofSubject.pending || rows.pending}
    />
  )
  switch (view) {
    case 'causes':
      return (
        <Panes
          inspector={inspector}
          sidebar={comparing ? <ComparisonSidebar {...comparing} /> : <CausesSidebar story={story} />}
        >
          <CausesView story={story} detail={detail} />
        </Panes>
      )
    case 'dependencies':
      return (
        <Panes inspector={inspector} sidebar={<DependenciesSidebar detail={detail} />}>
          <DependenciesView detail={detail} />
        </Panes>
      )
    case 'changes':
      return (
        <Panes inspector={inspector} sidebar={rows.value && <ChangesFilters rows={rows.value} />}>
          {rows.value && <ChangesTable rows={rows.value} />}
        </Panes>
      )
  }
}
