import { formatKey, type InstanceAddress, type ModuleAddress } from '../../address/address'
import { formatPath, pathsOverlap, type AttributePath } from '../../address/attribute-path'
import { blocksNamed, placeOf } from '../../config/place'
import type { ResourceChange } from '../../plan/plan'
import { holdsUnknown, isPlanArray, isPlanObject, planChild, UNKNOWN } from '../../plan/plan-value'
import { holdsData } from '../../providers'
import { remember } from '../../remember'
import type { ValuePair } from '../../secrets/masked-value'
import type { Secrets } from '../../secrets/secrets'
import type { Instance, Trace } from '../../trace'
import { differingParts, isEmpty, isSame, keysOfBoth, type DifferingPart, type PlanPart } from '../../values'
import type { AttributeChange, Change, Location } from '../analysis'
import { valueChange } from './display-value'
import type { Excerpts } from './excerpts'

/** Past this many, an attribute's parts are shown as one. */
const MOST_PARTS = 100
const ROLES: readonly AttributeChange['role'][] = ['forces', 'changes', 'effect']

function partsOf(type: string, before: PlanPart, after: PlanPart): DifferingPart[] {
  return keysOfBoth(after, before).flatMap((name) => {
    const parts = differingParts(type, before, after, [name])
    const whole = (side: PlanPart): PlanPart => (isPlanObject(side) ? side[name] : undefined)
    if (parts.length > MOST_PARTS) return [{ path: [name], before: whole(before), after: whole(after) }]
    return before && after ? parts : parts.filter((part) => !isEmpty(part.before) || !isEmpty(part.after))
  })
}

/** Providers read an unset argument back as an empty one, which is no change to anything. */
function differsOnlyAsUnset(before: PlanPart, after: PlanPart): boolean {
  if (before === null || after === null) return isEmpty(before) && isEmpty(after)
  if (isPlanArray(before) && isPlanArray(after))
    return before.length === after.length && before.every((item, at) => differsOnlyAsUnset(item, after[at]))
  if (!isPlanObject(before) || !isPlanObject(after)) return isSame(before, after)
  return keysOfBoth(before, after).every((key) =>
    differsOnlyAsUnset(planChild(before, key), planChild(after, key)),
  )
}

interface Pending {
  readonly whole: ValuePair
  readonly instance: Instance
  readonly parts: readonly DifferingPart[]
  readonly areDerivedSecrets: readonly boolean[]
}

/** Makes the masked entries for instances. It looks at all of them first, as one can reveal another's secret. */
export class ChangeEntries {
  private readonly modules = new Map<ModuleAddress, string[]>()

  constructor(
    private readonly trace: Trace,
    private readonly secrets: Secrets,
    private readonly excerpts: Excerpts,
    private readonly values: 'shown' | 'withheld' | 'omitted',
  ) {}

  pathText(address: InstanceAddress, path: AttributePath): string {
    return formatPath(this.secrets.visiblePath(address, path))
  }

  /** `forcing` gives the paths at which each replacement is forced. */
  ofInstances(
    instances: readonly Instance[],
    forcing: ReadonlyMap<Instance, readonly AttributePath[]>,
  ): Change[] {
    const pending = instances.map((instance): Pending => {
      const before = instance.action === 'no-op' ? instance.previous : instance.refreshed
      const parts = partsOf(instance.address.type, before, instance.planned)
      const areDerivedSecrets = parts.map((part) =>
        this.secrets.learn(instance, part.path, [part.before, part.after]),
      )
      return { instance, parts, areDerivedSecrets, whole: { before, after: instance.planned } }
    })
    return pending.map(({ instance, parts, areDerivedSecrets, whole }) => {
      const config = this.trace.configOf(instance)
      const forces = forcing.get(instance) ?? []
      const roleOf = ({ path, after }: DifferingPart): AttributeChange['role'] => {
        if (instance.action === 'replace' && this.trace.isIgnored(instance, path)) return 'effect'
        if (forces.some((forced) => pathsOverlap(forced, path))) return 'forces'
        const name = String(path[0])
        const isWritten = config
          ? config.body.attributes.has(name) || blocksNamed(config.body, name).length > 0
          : path.length > 1 || after !== UNKNOWN
        return holdsUnknown(after) && !isWritten ? 'effect' : 'changes'
      }
      const attributes = parts.map((part, at) =>
        this.attribute(instance.address, whole, part, roleOf(part), areDerivedSecrets[at] === true),
      )
      const location = this.excerpts.locate(config && placeOf(config.block))
      return this.entry(instance, attributes, location)
    })
  }

  /** Drift in which no attribute really differs is left out, where the format has attributes at all. */
  ofDrift(drifts: readonly ResourceChange[]): Change[] {
    return drifts.flatMap((drift) => {
      const { address, before, after, action } = drift
      const parts = partsOf(address.type, before, after).filter(
        (part) => !differsOnlyAsUnset(part.before, part.after),
      )
      if (action === 'no-op' || (action === 'update' && before && parts.length === 0)) return []
      const attributes = parts.map((part) => this.attribute(address, drift, part, 'changes', false))
      return this.entry({ address, action, change: drift }, attributes)
    })
  }

  private attribute(
    address: InstanceAddress,
    whole: ValuePair,
    part: DifferingPart,
    role: AttributeChange['role'],
    isDerived: boolean,
  ): AttributeChange {
    const { path, after } = part
    if (this.values === 'omitted')
      return { path: this.pathText(address, path), role, unknown: holdsUnknown(after) || undefined }
    const masked = isDerived ? undefined : this.secrets.mask(address, path, whole, part)
    return {
      path: this.pathText(address, path),
      role,
      ...valueChange(after, masked, this.values === 'withheld'),
    }
  }

  private entry(
    { address, action, change }: Pick<Instance, 'address' | 'action' | 'change'>,
    attributes: readonly AttributeChange[],
    location?: Location,
  ): Change {
    const { text, module, block, mode, type, name, key } = address
    const modules = remember(this.modules, module, () =>
      module.steps.map((step) => `module.${step.name}${formatKey(step.key)}`),
    )
    const { order, keepsOld, reason, deposedKey, movedFrom, importing, predicted } = change ?? {}
    return {
      address: text,
      modules,
      block,
      mode,
      type,
      name,
      key,
      holdsData: (mode === 'managed' && holdsData(type)) || undefined,
      order,
      keepsOld,
      reason,
      deposedKey,
      movedFrom: movedFrom?.text,
      importing,
      predicted,
      action,
      location,
      attributes: tidy(attributes),
    }
  }
}

/** The parts of one sensitive value share a path, and are listed once. */
function tidy(attributes: readonly AttributeChange[]): AttributeChange[] {
  const ordered = attributes.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))
  const seen = new Set<string>()
  return ordered.filter(({ path }) => !seen.has(path) && seen.add(path))
}
