import { AddressParser } from '../../address/parse-address'
import { InputError } from '../../input-error'
import { assemblePlan, deferralRemarks } from '../assemble-plan'
import type { Plan, PlanMode, SourceFile, State, Tool } from '../plan'
import { isAtLeast, toolOf } from '../version'
import { openArchive, ZIP_SIGNATURE, type Archive } from './archive'
import { readBinaryChange, readBinaryInvocation, readBinaryOutput, readDynamicValue } from './binary-change'
import { damagedPlan } from './damage'
import { BACKEND, PLAN, RESOURCE, VARIABLE } from './field-numbers'
import { readModuleSources } from './module-sources'
import { ProtoMessage } from './proto-message'
import { readStateFile } from './state-file'
import { wantedResources } from './state-index'

/** Work that a caller can spare the reader of a saved plan. */
export interface Shortcuts {
  /** What `wantedResources` gives for the values of a state, if that has been found elsewhere. */
  readonly searchedState?: (member: string) => readonly unknown[] | undefined
  /** Is told what a state's values were found to be, for a caller that will read the plan again. */
  readonly onSearched?: (member: string, resources: readonly unknown[]) => void
  /** The source files of earlier plans, by path. It is kept up to date, so that a module which they share is parsed once. */
  readonly knownFiles?: Map<string, SourceFile>
}

const FORMAT_VERSION = 3
/** The first byte of a plan message. */
const VERSION_TAG = PLAN.version * 8
const MODES: readonly PlanMode[] = ['normal', 'destroy', 'refresh-only']

function toolOfPlan(
  plan: ProtoMessage,
  resources: readonly ProtoMessage[],
  archive: Archive,
): Tool | undefined {
  if (plan.flag(PLAN.applyable) || plan.flag(PLAN.complete)) return 'Terraform'
  const lockFile = archive.get('.terraform.lock.hcl')?.()
  if (lockFile?.includes('"tofu init"')) return 'OpenTofu'
  if (lockFile?.includes('"terraform init"')) return 'Terraform'
  return toolOf(
    plan.string(PLAN.toolVersion),
    new Set(resources.flatMap((change) => change.strings(RESOURCE.provider))),
  )
}

/** A CI artifact can hold a plan under the very name that a saved plan gives its list of changes. */
export function isSavedPlan(archive: Archive): boolean {
  return archive.has('tfplan') && (archive.has('tfstate') || archive.get('tfplan')?.()[0] === VERSION_TAG)
}

/** The members of a zip that is no saved plan, as a CI artifact is; `undefined` for any other content. */
export function filesInArchive(content: Uint8Array): Archive | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length)
  if (bytes.toString('latin1', 0, ZIP_SIGNATURE.length) !== ZIP_SIGNATURE) return undefined
  const archive = openArchive(bytes)
  return isSavedPlan(archive) ? undefined : archive
}

function openPlanMessage(archive: Archive): ProtoMessage {
  const unpack = archive.get('tfplan')
  if (!unpack || !isSavedPlan(archive)) {
    throw new InputError(
      'This is a zip archive, but not a saved plan. If a plan is inside it, unpack it and open that file.',
    )
  }
  const plan = ProtoMessage.of(unpack())
  if (plan.integer(PLAN.version) === undefined) throw damagedPlan('it does not say which format it has')
  return plan
}

function formatRemarks(version: number | undefined): string[] {
  if (version === FORMAT_VERSION) return []
  return [
    `This saved plan has format ${version}, and was read as format ${FORMAT_VERSION}. Check it against \`terraform show\`.`,
  ]
}

export function readBinaryPlan(
  bytes: Buffer,
  { searchedState, onSearched, knownFiles }: Shortcuts = {},
): Plan {
  const archive = openArchive(bytes)
  const plan = openPlanMessage(archive)
  const addresses = new AddressParser()
  const state = (member: string): State | undefined => {
    const unpack = archive.get(member)
    if (!unpack) return undefined
    const values = (): readonly unknown[] => {
      const found = searchedState?.(member) ?? wantedResources(unpack(), 'values')
      onSearched?.(member, found)
      return found
    }
    return readStateFile(
      (search) => (search === 'values' ? values() : wantedResources(unpack(), search)),
      addresses,
    )
  }
  const resources = plan.messages(PLAN.resourceChanges)
  const toolVersion = plan.string(PLAN.toolVersion)
  // `-invoke` plans in the refresh-only mode, though applying it runs an action.
  const invokes = plan.strings(PLAN.actionTargets).length > 0
  const mode = invokes ? 'normal' : (MODES[plan.integer(PLAN.mode) ?? 0] ?? 'normal')
  const targets = plan.strings(PLAN.targets)
  const excludes = plan.strings(PLAN.excludes)
  const backend = plan.message(PLAN.backend)
  const deferred = plan.messages(PLAN.deferredChanges).length
  return assemblePlan('binary', {
    tool: toolOfPlan(plan, resources, archive),
    toolVersion,
    timestamp: plan.string(PLAN.timestamp),
    workspace: backend?.string(BACKEND.workspace),
    backend: backend && {
      type: backend.string(BACKEND.type) ?? '',
      settings: readDynamicValue(backend.message(BACKEND.settings)),
    },
    mode,
    errored: plan.flag(PLAN.errored),
    partial: targets.length + excludes.length + deferred > 0,
    targets,
    marksSecrets: isAtLeast(toolVersion, 1, 8),
    changes: resources.map((change) => readBinaryChange(change, addresses)),
    // A move is listed as drift too; only a refresh-only plan has no change that tells of it.
    drift: plan
      .messages(PLAN.drift)
      .map((change) => readBinaryChange(change, addresses))
      .filter(({ action }) => action !== 'no-op' || mode === 'refresh-only'),
    outputs: plan.messages(PLAN.outputChanges).map(readBinaryOutput),
    invocations: plan.messages(PLAN.invocations).map(readBinaryInvocation),
    variables: new Map(
      plan
        .messages(PLAN.variables)
        .map((entry) => [entry.string(VARIABLE.name) ?? '', readDynamicValue(entry.message(VARIABLE.value))]),
    ),
    refreshedState: state('tfstate'),
    previousState: state('tfstate-prev'),
    sources: readModuleSources(archive, knownFiles),
    remarks: [
      ...formatRemarks(plan.integer(PLAN.version)),
      ...(excludes.length > 0 ? [`This plan excludes ${excludes.join(', ')}.`] : []),
      ...deferralRemarks(deferred),
    ],
  })
}
