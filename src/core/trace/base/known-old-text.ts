import { deepOrigin, NULL, toPlanValue, type Value } from '../../evaluate'
import { planValueAt } from '../../plan/plan-value'
import { compareConfigured } from '../../values'
import type { Doubt } from '../../vocabulary'
import type { ChangedArgument, Influence, Root } from '../blame/changed-argument'
import { compareTried, isOpaque } from '../blame/each-alone'
import { influencesOf, isFromNewInstance, otherThanEdits } from '../blame/influences'
import type { EditRoute } from '../model/edit'
import type { Instance } from '../model/instance'
import { routesOf, type SourceRoute } from '../model/source-routes'
import { changeBehind } from '../model/sources'
import type { Evaluated, ShownOldText } from '../old-text/evaluated'
import { argumentAt } from '../worlds/argument-at'
import { repetitionsAround } from '../worlds/repetition'
import { holdsStandIn } from '../worlds/stand-in'
import type { World } from '../worlds/world'
import type { Worlds } from '../worlds/worlds'
import { fixedEditsOn, outsideTheText, withWhatTheyRead } from './additions'
import type { MergedText } from './merged-text'
import type { PresenceEdits } from './presence-edits'

/**
 * The old text reads what is now gone or has another address, and today's reads what took its place. The edit is then
 * a part of that move, and what else it changes shows only against the state.
 */
function isRedirected({ now, before }: Evaluated): boolean {
  const isLost = ({ source }: SourceRoute): boolean =>
    source.role === 'opaque'
      ? source.why === 'failed'
      : source.role === 'attribute' && source.instance.isRemoved
  return before.some(isLost) && !now.some(isLost) && now.some(isFromNewInstance)
}

/** With the base at hand, an edit is a fact, and it is blamed if it changes the value alone. */
export class KnownOldText implements ShownOldText {
  readonly worlds: Worlds

  constructor(
    private readonly text: MergedText,
    private readonly presences: PresenceEdits,
  ) {
    // A new instance cannot be evaluated without the edit that adds it.
    this.worlds = text.worlds(
      (edit, lens) => lens.isOn(edit) || presences.broughtBy(edit).some((presence) => lens.isOn(presence)),
    )
  }

  weigh(arg: ChangedArgument, evaluated: Evaluated): ChangedArgument | undefined {
    const { instance, path, place } = arg
    const { now, before, previous, after, plain, asWritten, suspects, read } = evaluated
    const old = plain(planValueAt(instance.previous, path))
    const likeness = instance.previous === undefined ? 'same' : compareConfigured(previous, old, asWritten)

    const blamed = suspects.flatMap(({ change, routes: [route], doubt }) =>
      change.role === 'edit'
        ? { edit: change, trail: route && now.includes(route) ? route.trail : undefined, doubt }
        : [],
    )
    const influences = this.influences(arg, evaluated, blamed.length > 0)
    const present = new Set(influences.map((one) => one.instance.presence))
    // An edit that adds the instance which the value reads is told by that instance.
    const own = blamed.filter(({ edit }) => !this.presences.broughtBy(edit).some((one) => present.has(one)))
    const edited = (edits: readonly EditRoute[]): Root => ({
      instance,
      kind: 'edited',
      path,
      place,
      edits,
      outside: edits.length > 0 ? undefined : outsideTheText(this.text, now),
    })
    const explained = { ...arg, influences, doubt: arg.doubt ?? own.find(({ doubt }) => doubt)?.doubt }
    if (own.length > 0) {
      if (isRedirected(evaluated)) return undefined
      const edits = withWhatTheyRead(this.text, own, (edit) =>
        routesOf(deepOrigin(read(this.worlds.withOnly(edit)))),
      )
      return { ...explained, own: [...arg.own, edited(edits)] }
    }
    if (arg.own.length > 0 || (influences.length > 0 && likeness === 'same')) return explained

    const others = otherThanEdits(before, now, after, old)
    const isUncertain =
      likeness === 'undecided' ||
      holdsStandIn(previous) ||
      before.some(({ source }) => source.role === 'opaque')
    if (others.length > 0 || (influences.length > 0 && (isUncertain || before.some(isFromNewInstance)))) {
      const all = [
        ...influences,
        ...others.filter((other) => !influences.some((one) => one.instance === other.instance)),
      ]
      return {
        ...explained,
        influences: all,
        doubt:
          explained.doubt ??
          (likeness === 'undecided' && others.length === 0 ? 'old-value-undecided' : undefined),
      }
    }
    const untried = [
      ...fixedEditsOn(this.text, now).map((one) => ({ ...one, isUntried: true })),
      ...this.editsAround(instance),
    ]
    const doubt = untried.length === 0 && now.some(isOpaque) ? 'not-evaluated' : undefined
    return { ...explained, own: [edited(untried)], doubt: explained.doubt ?? doubt }
  }

  settle(root: Root): Root {
    if (root.kind !== 'edited' && root.kind !== 'shifted') return root
    const found = root.edits ? root : { ...root, ...this.reaching(root) }
    return found.edits?.length || root.kind === 'shifted' ? found : { ...found, kind: 'unedited' }
  }

  editsBringing(instance: Instance): readonly EditRoute[] {
    return this.presences.of(instance).edits
  }

  doubtAboutPresence(instance: Instance): Doubt | undefined {
    const { edits, changes, routes } = this.presences.of(instance)
    const isUnread = edits.length + changes.length === 0 && outsideTheText(this.text, routes).hasUnread
    return isUnread ? 'not-evaluated' : undefined
  }

  /** For an argument that could not be evaluated, as in plan text: the edits that it reads. */
  private reaching({ instance, path }: Root): Pick<Root, 'edits' | 'outside'> {
    const { planned, previous } = this.worlds
    const read = (world: World): Value => (path ? argumentAt(world, instance, path) : NULL)
    const routes = [planned, previous].flatMap((world) => routesOf(deepOrigin(read(world))))
    const edits = [
      ...new Set(routes.flatMap(({ source }) => (source.role === 'edit' ? source : []))),
    ].flatMap((edit) => {
      const likeness = compareTried(read(this.worlds.withOnly(edit)), toPlanValue(read(previous)))
      return likeness === 'same' ? [] : { edit, isUntried: likeness === 'undecided' }
    })
    return {
      edits: edits.length > 0 ? edits : this.editsAround(instance),
      outside: outsideTheText(this.text, routes),
    }
  }

  /** The edits at an instance's block, its calls and its provider that no evaluation can try. */
  editsAround(instance: Instance): EditRoute[] {
    const { evaluation, fixed } = this.text
    const provider = evaluation.configOf(instance)?.provider ?? ''
    const names = repetitionsAround(evaluation, instance).map(({ name }) => name)
    const settings = [
      ...names.flatMap((name) => fixed.at('setting', name)),
      ...[provider, provider.replace(/\..*/, '')].flatMap((name) => fixed.at('setting', `provider.${name}`)),
    ]
    // All the text of a new block is new, also where it takes over an object.
    const added = names.flatMap((name) => fixed.at('presence', name))
    return added.length > 0
      ? added.map((edit) => ({ edit }))
      : [...new Set(settings)].map((edit) => ({ edit, isUntried: true }))
  }

  private influences(arg: ChangedArgument, { now }: Evaluated, isEdited: boolean): Influence[] {
    const today = new Set<SourceRoute['source']>(now.map(({ source }) => source))
    // A route through the old text has no place in today's.
    const known = arg.influences.map((one) =>
      !one.source || today.has(one.source) ? one : { ...one, trail: undefined },
    )
    const blamed = new Set(known.map(({ instance }) => instance))
    // The old text could not name a new instance, so neither it nor the edit that does can come alone.
    const named = (isEdited ? now : []).flatMap((route) =>
      route.source.role === 'attribute' &&
      route.sure &&
      route.source.instance.isAdded &&
      !blamed.has(route.source.instance)
        ? influencesOf({ change: changeBehind(route.source), routes: [route], sure: true }, arg.doubt)
        : [],
    )
    return [...known, ...named]
  }
}
