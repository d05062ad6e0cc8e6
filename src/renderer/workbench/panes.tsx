import { useState, type ReactNode } from 'react'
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

function shareOfWindow(share: number, least: number, most: number): number {
  return Math.round(Math.max(least, Math.min(most, share * window.innerWidth)))
}

export function Panes({ sidebar, inspector, children }: PanesProps): ReactNode {
  // A new default would undo the present sizes, so these are read once.
  const [{ saved, left, right }] = useState(() => ({
    saved: useSession.getState().startup?.panes,
    left: shareOfWindow(0.2, 264, 300),
    right: shareOfWindow(0.27, 356, 460),
  }))
  const side = { collapsible: true, groupResizeBehavior: 'preserve-pixel-size' } as const
  return (
    <Group defaultLayout={saved?.centre === undefined ? undefined : saved} onLayoutChanged={remember}>
      <Panel id="sidebar" defaultSize={left} minSize={200} maxSize="40%" {...side}>
        <div className="pane side">{sidebar}</div>
      </Panel>
      <Separator className="separator" aria-label="Resize the sidebar" />
      <Panel id="centre" minSize={320}>
        <div className="pane">{children}</div>
      </Panel>
      <Separator className="separator" aria-label="Resize the inspector" />
      <Panel id="inspector" defaultSize={right} minSize={280} maxSize="55%" {...side}>
        <div className="pane side">{inspector}</div>
      </Panel>
    </Group>
  )
}
