import { Maximize, Minus, Plus } from 'lucide-react'
import { memo, useCallback, useSyncExternalStore, type ReactNode } from 'react'
import { IconButton } from '../controls/button'
import type { Camera } from './camera'

export const ZoomControls = memo(function ZoomControls({ camera }: { readonly camera: Camera }): ReactNode {
  const subscribe = useCallback((listener: () => void) => camera.onMove(listener), [camera])
  const percent = useSyncExternalStore(subscribe, () => Math.round(camera.zoom * 100))
  return (
    <div className="zoom-controls" role="group" aria-label="Zoom">
      <IconButton icon={Minus} label="Zoom out" shortcut="Mod+-" onClick={() => camera.zoomOut()} />
      <span className="caption">{percent}%</span>
      <IconButton icon={Plus} label="Zoom in" shortcut="Mod+=" onClick={() => camera.zoomIn()} />
      <IconButton icon={Maximize} label="Fit the graph" shortcut="Mod+0" onClick={() => camera.fit()} />
    </div>
  )
})
