import { highlightOf, markdownOf } from '../core/views/pending'
import { linksTo, otherChanges } from '../core/views/change-links'
import { rowsOf } from '../core/views/change-rows'
import { detailOf } from '../core/views/detail'
import type { PlanViews } from '../core/views/plan-views'
import type { Answer, Input, ViewChannel } from './contract'

const HANDLERS: { [Name in ViewChannel]: (views: PlanViews, input: Input<Name>) => Answer<Name> } = {
  'view:detail': ({ graph }, { subject }) => detailOf(graph, subject),
  'view:rows': ({ graph }) => rowsOf(graph),
  'view:other-changes': ({ graph }) => otherChanges(graph),
  'view:links': ({ graph }, { changes }) => linksTo(graph, changes),
  'view:search': (views, { query }) => views.search(query),
  'view:markdown': ({ graph }, { subject }) => markdownOf(graph, subject),
  'view:highlight': (views, { request, selection }) =>
    highlightOf(views.graph, views.scene(request), selection),
}

/** Runs in the analysis process. */
export function answerView<Name extends ViewChannel>(
  views: PlanViews,
  channel: Name,
  input: Input<Name>,
): Answer<Name> {
  return HANDLERS[channel](views, input)
}
