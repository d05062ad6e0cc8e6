import type { Change } from '../analysis/analysis'

const REASONS: ReadonlyMap<string | undefined, string> = new Map([
  ['delete_because_no_resource_config', 'its block is no longer in the configuration'],
  ['delete_because_no_module', 'its module instance is no longer in the configuration'],
  ['delete_because_wrong_repetition', 'its block has gained or lost count or for_each'],
  ['delete_because_count_index', 'its index is beyond count'],
  ['delete_because_each_key', 'its key is no longer in for_each'],
  ['delete_because_no_move_target', 'it was moved to an address that is not in the configuration'],
  ['read_because_config_unknown', 'its arguments are not known yet'],
  ['read_because_dependency_pending', 'it waits for a pending change'],
  ['read_because_check_nested', 'it belongs to a check block'],
  ['replace_because_tainted', 'it is tainted'],
  ['replace_by_request', 'it is named in -replace'],
  ['replace_by_triggers', 'replace_triggered_by sets it off'],
])

/** The plan's own reason for an action, as a clause that follows "because". */
export function reasonFor({ reason }: Change): string | undefined {
  return REASONS.get(reason)
}
