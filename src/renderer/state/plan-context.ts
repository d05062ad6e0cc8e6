import { createContext, use } from 'react'
import type { Overview } from '../../core/views/view-model'
import type { PlanDocument } from '../../ipc/messages'
import type { PlanRef } from '../../ipc/schemas'

export interface ShownPlan {
  readonly plan: PlanRef
  readonly document: PlanDocument
  readonly overview: Overview
}

export const PlanContext = createContext<ShownPlan | undefined>(undefined)

export function usePlan(): ShownPlan {
  const shown = use(PlanContext)
  if (!shown) throw new Error('No plan is open.')
  return shown
}
