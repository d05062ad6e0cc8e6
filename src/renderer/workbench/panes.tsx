import type { ReactNode } from 'react'
import { Group, Panel, Separator, type Layout, type LayoutChangedMeta } from 'react-resizable-panels'
import { bridge } from '../state/bridge'
import { useSession } from '../state/session'

interface PanesProps {
  readonly sidebar: ReactNode
  readonly inspector: ReactNode
  readonly children: ReactNode
}

function remember(panes: Layout, { isUserInteraction }: LayoutChangedMeta): void {
  if (!isUserInteraction) return
  useSession.setState(({ startup }) => ({ startup: startup && { ...startup, panes } }))
  void bridge.request('save-panes', panes)
}

export function Panes({ sidebar, inspector, children }: PanesProps): ReactNode {
  const saved = useSession.getState().startup?.panes
  const wide = window.innerWidth >= 1600
  const side = { collapsible: true, groupResizeBehavior: 'preserve-pixel-size' } as const
  return (
    <Group defaultLayout={saved?.centre === undefined ? undefined : saved} onLayoutChanged={remember}>
      <Panel id="sidebar" defaultSize={wide ? 300 : 264} minSize={200} maxSize="40%" {...side}>
        <div className="pane side">{sidebar}</div>
      </Panel>
      <Separator className="separator" aria-label="Resize the sidebar" />
      <Panel id="centre" minSize={320}>
        <div className="pane">{children}</div>
      </Panel>
      <Separator className="separator" aria-label="Resize the inspector" />
      <Panel id="inspector" defaultSize={wide ? 460 : 356} minSize={280} maxSize="55%" {...side}>
        <div className="pane side">{inspector}</div>
      </Panel>
    </Group>
  )
}
