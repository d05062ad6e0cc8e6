import { placeOf, placeOfArgument } from '../../config/place'
import { defaultedByProvider, restlessLookup } from '../../providers'
import { remember } from '../../remember'
import type { DifferingPart } from '../../values'
import type { ChangedArgument, Influence, Root } from '../blame/changed-argument'
import type { Instance } from '../model/instance'
import type { Worlds } from '../worlds/worlds'
import { blindProviderOf, type BlindProvider } from './blind-provider'
import type { Diagnosis, Examiner } from './diagnosis'
import { existenceBehind } from './existence'
import { examineLacking, lacksDefault } from './lacking'
import { examineMachine } from './machine'
import { ObjectIndex } from './object-index'
import { examineReadBack } from './read-back'
import { Respelled } from './respelled'
import { Rivals } from './rivals'
import { examineWholeResource } from './whole-resource'

/** Tells why something differs that nobody meant to change. */
export class Diagnoser {
  private readonly rivals: Rivals
  private readonly respelled: Respelled
  /** The first that applies decides. */
  private readonly examiners: readonly Examiner[]
  private readonly found = new Map<Instance, Map<string, Diagnosis>>()

  constructor(
    private readonly worlds: Worlds,
    /** The differing arguments that an influence carries on. */
    argumentsBehind: (influence: Influence) => readonly ChangedArgument[],
  ) {
    const objects = new ObjectIndex(worlds.evaluation.index)
    this.rivals = new Rivals(worlds.evaluation, objects)
    this.respelled = new Respelled(worlds)
    const isUnmeant = (influence: Influence): boolean => {
      const args = argumentsBehind(influence)
      return args.every((arg) => arg.byProvider === true || this.ofArgument(arg) !== undefined)
    }
    this.examiners = [
      (arg) => this.rivals.examine(arg),
      (arg) => examineReadBack(objects, arg),
      (arg) => examineMachine(worlds.planned, arg),
      (arg) => this.respelled.examine(arg),
      examineLacking,
      (arg) => examineWholeResource(arg, isUnmeant),
    ]
  }

  /** Where a diagnosis is certain, its root takes the place of the edit or the drift that was supposed. */
  examine(arg: ChangedArgument): ChangedArgument {
    const { instance, path, own } = arg
    const config = this.worlds.evaluation.configOf(instance)
    const place = arg.place ?? (config && (placeOfArgument(config.body, path) ?? placeOf(config.block)))
    const placed = place === arg.place ? arg : { ...arg, place }
    const diagnosis = instance.declared
      ? undefined
      : this.examiners.reduce<Diagnosis | undefined>(
          (found, examiner) => found ?? examiner(placed),
          undefined,
        )
    if (!diagnosis) return arg
    remember(this.found, instance, () => new Map()).set(path.join('\n'), diagnosis)
    if (diagnosis.kind === 'respelled')
      return { ...arg, own: own.map((root) => ({ ...root, detail: diagnosis.respelling })) }
    if (!diagnosis.rootKind) return arg
    // An edit beside the drift is still one, and so is an outsider's change beside a rival's.
    const others = own.filter(({ kind, edits }) =>
      kind === 'edited' ? own.length > 1 || edits?.length : kind === 'drifted' && hasOutsider(diagnosis),
    )
    const root: Root = {
      instance,
      kind: diagnosis.rootKind,
      path,
      place: diagnosis.place ?? place,
      detail: detailOf(diagnosis),
    }
    return {
      ...arg,
      own: [root, ...others],
      doubt: others.length > 0 || diagnosis.kind !== 'machine' ? arg.doubt : undefined,
    }
  }

  ofArgument({ instance, path }: Pick<ChangedArgument, 'instance' | 'path'>): Diagnosis | undefined {
    return this.found.get(instance)?.get(path.join('\n'))
  }

  /** Whether a part that the refresh changed comes of the configuration's own blocks. */
  isOwnDoing(instance: Instance, part: DifferingPart): boolean {
    const name = String(part.path[0])
    const settings = [name, defaultedByProvider(instance.address.type, name)?.argument]
    const diagnosed = [...(this.found.get(instance)?.values() ?? [])].some(
      (one) => one.rootKind && !hasOutsider(one) && settings.includes(String(one.path[0])),
    )
    return diagnosed || this.rivals.accountFor(instance, part)
  }

  /** For a root that is the instance itself, and none of its arguments. */
  ofRoot(root: Root): Diagnosis | undefined {
    const { instance, kind, path } = root
    if (kind === 'created' || kind === 'removed') return existenceBehind(this.worlds.planned, root)
    const config = this.worlds.evaluation.configOf(instance)
    if (kind === 'lookup-changed') {
      const lookup = restlessLookup(instance.address.type, instance.planned)
      return (
        lookup && { kind: 'restless', instance, path: [], place: config && placeOf(config.block), lookup }
      )
    }
    if (kind !== 'provider' && kind !== 'imported') return undefined
    const found = path && this.respelled.around(instance, path)
    const written = config && path && placeOfArgument(config.body, path)
    return found && (written || found.respelling !== 'null-or-empty' || instance.action === 'replace')
      ? { ...found, kind: 'respelled', instance, place: written ?? root.place }
      : lacksDefault(root)
  }

  /** Why an object that the refresh did not find may not be gone, or not by an outsider's hand. */
  ofVanished(
    instance: Instance,
  ): { readonly diagnosis: Diagnosis; readonly influences?: BlindProvider['influences'] } | undefined {
    const blind = blindProviderOf(this.worlds.planned, instance)
    const diagnosis = blind ? undefined : this.rivals.ofVanished(instance)
    return blind ?? (diagnosis && { diagnosis })
  }
}

const hasOutsider = (diagnosis: Diagnosis): boolean =>
  diagnosis.kind === 'contested' && diagnosis.hasOutsider === true

function detailOf(diagnosis: Diagnosis): string | undefined {
  if (diagnosis.kind === 'machine') return diagnosis.call
  return diagnosis.kind === 'contested' ? diagnosis.rivals[0]?.address.text : undefined
}
