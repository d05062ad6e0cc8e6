import { formatPath, type AttributePath } from '../../address/attribute-path'
import { blocksNamed } from '../../config/place'
import { deepOrigin, extendTrail, toPlanValue, type Value } from '../../evaluate'
import { planValueAt } from '../../plan/plan-value'
import { append, groupBy, remember } from '../../remember'
import { isEmpty, membersOf } from '../../values'
import type { EditBasis } from '../../vocabulary'
import type { Root } from '../blame/changed-argument'
import type { Instance } from '../model/instance'
import type { Passage } from '../model/passage'
import { hopsOf, routesOf, type SourceRoute } from '../model/source-routes'
import { occurrences, spelledOut } from '../model/words'
import { argumentAt } from '../worlds/argument-at'
import { attributeCell, providerDefault } from '../worlds/cells'
import type { RepetitionLevel } from '../worlds/repetition'
import type { Worlds } from '../worlds/worlds'
import { listThatMoved } from './moved-elements'
import { isInstalled, type Passages } from './passages'
import { startAt, type EditStart } from './start'
import { Witnesses } from './witnesses'
import {
  atKey,
  enclosing,
  enclosingList,
  groupByNewText,
  namesAny,
  standsAlone,
  startsOn,
} from './written-starts'
import { textsOf, writtenRoutes, type WrittenRoute } from './written-values'

/** Places of which one was probably edited. */
export interface Candidates {
  readonly starts: readonly EditStart[]
  /** The key that a collection gained, or `*` if its elements moved. Edits inside those are this one. */
  readonly element?: string
  /** For a short text or an old choice that may fit by chance: other places, one of which may be known to be edited. */
  readonly rivals?: readonly EditStart[]
  /** Rivals too, but only where the old value holds what they are known to have held. */
  readonly rivalsByOldText?: readonly EditStart[]
  /** The old value, and the new one, spelled out. */
  readonly texts?: { readonly old: string; readonly now: string }
}

interface KeyCandidates {
  /** Where the key is spelled. */
  readonly spelled: Candidates
  /** All the text that decides the keys, and the planned changes that do. */
  readonly all: Candidates
  readonly changes: SourceRoute[]
}

const SHORTEST_TELLING = 3
const FORWARDS = /^(var|local|each)$/

/** Tells, from the literals that reach a value, where an edit to it can be. */
export class CandidateFinder {
  private heard: Witnesses | undefined
  private readonly deciders = new Map<Value, Omit<KeyCandidates, 'spelled'>>()
  private readonly lists = new Map<string, Candidates[]>()
  private readonly repetitions = new Map<Value, Map<string, WrittenRoute[]>>()

  constructor(
    private readonly worlds: Worlds,
    private readonly passages: Passages,
  ) {}

  private get witnesses(): Witnesses {
    return (this.heard ??= new Witnesses(this.worlds.previous))
  }

  /** One entry for each edit that an argument's new value shows. */
  ofArgument(root: Root): Candidates[] {
    const { instance, kind, path = [], turned } = root
    const list = kind === 'shifted' || turned ? undefined : listThatMoved(instance, path)
    if (!list) return this.ofPart(root)
    const key = `${instance.address.text} ${formatPath(list)}`
    return remember(this.lists, key, () => this.ofPart({ ...root, path: list }))
  }

  private ofPart({ instance, kind, path = [], turned }: Root): Candidates[] {
    const value = argumentAt(this.worlds.previous, instance, path)
    const all = routesOf(deepOrigin(value))
    const own = this.ownText(instance, path)
    const decidingRoutes = (choice?: string): WrittenRoute[] =>
      all.flatMap(({ source, trail }) =>
        source.role === 'input' && source.name === (choice ?? source.name)
          ? writtenRoutes(source.decider).map((route) => ({
              ...route,
              trail: extendTrail(route.trail, trail),
            }))
          : [],
      )
    const routes = all.flatMap(({ source, trail }) => (source.role === 'written' ? [{ source, trail }] : []))
    const was = planValueAt(instance.previous, path)
    // A new key that holds nothing shows only by its name.
    const isNewAndEmpty = path.length > 1 && was === undefined && isEmpty(toPlanValue(value))
    const [text, old] = [
      isNewAndEmpty ? String(path.at(-1)) : spelledOut(toPlanValue(value)),
      spelledOut(was),
    ]
    const texts = { old, now: text }
    const byChoice = kind === 'shifted' || !turned ? [] : this.unwitnessed(decidingRoutes(turned), '')
    if (byChoice.length > 0) {
      const literals = groupBy(
        routes.filter(({ source }) => source.node.kind === 'literal'),
        ({ source }) => textsOf(source).some((part) => occurrences(part, text) > 0),
      )
      const [rivals, rivalsByOldText] = [false, true].map((isSpelled) =>
        startsOn(literals.get(isSpelled) ?? [], 'guess'),
      )
      return [{ starts: byChoice, rivals, rivalsByOldText, texts }]
    }

    // An edit can turn a condition and change what the old branch read, so that no branch gives the old value.
    const rivalsByOldText = kind === 'shifted' ? [] : startsOn(decidingRoutes(), 'guess')
    const shown = [...groupByNewText(routes, text, old)].flatMap(([word, some]): Candidates[] => {
      const [starts = []] = [
        this.unwitnessed(some, '', 'value'),
        some.flatMap((route) => this.further(route) ?? []),
      ].filter(({ length }) => length > 0)
      const element =
        kind === 'shifted' ? '*' : some.some(({ source }) => source.node.kind === 'object') ? word : undefined
      const isByChance = word.length < SHORTEST_TELLING && word !== text
      const rivals = isByChance
        ? this.unwitnessed(routes, old).filter(
            ({ passage }) => !starts.some((one) => one.passage.id === passage.id),
          )
        : undefined
      return starts.length > 0
        ? [
            {
              starts: kind === 'shifted' ? starts.map(enclosingList) : starts,
              element,
              rivals,
              rivalsByOldText,
              texts,
            },
          ]
        : []
    })
    // What slid may be past recognising, as in a digest. It still came out of a list.
    if (kind === 'shifted' && shown.every(({ rivals }) => rivals)) {
      const lists = routes.filter(({ source }) => source.node.kind === 'tuple')
      const starts = this.unwitnessed(lists, old)
      if (starts.length > 0) return [{ starts, element: '*' }]
    }
    if (shown.length > 0) return this.inNewBlocks(shown, instance, path)
    const isShownElsewhere = groupByNewText(routes, text, old).size > 0 && own?.kind !== 'call'
    const guesses = isShownElsewhere ? [] : this.unwitnessed(routes, old)
    if (guesses.length > 0) return [{ starts: guesses }]
    return own ? [{ starts: [startAt(own, own.kind === 'call' ? 'guess' : 'value')] }] : []
  }

  /** What is written inside a block that a set gains is part of adding it. */
  private inNewBlocks(shown: Candidates[], instance: Instance, path: AttributePath): Candidates[] {
    const { evaluation } = this.worlds
    const [module, config] = [evaluation.moduleOf(instance), evaluation.configOf(instance)]
    const members = membersOf(planValueAt(instance.previous, path), planValueAt(instance.planned, path))
    if (!module || !config || path.length > 1 || members?.removed.length !== 0) return shown
    const blocks = blocksNamed(config.body, path[0]).filter(({ type }) => type !== 'dynamic')
    const widened = (start: EditStart): EditStart => {
      const { file, span } = start.place ?? {}
      const block =
        span && blocks.find((one) => one.file === file && one.start <= span.start && span.end <= one.end)
      const passage = block && this.passages.of(module.config, block)
      return passage ? startAt(passage, start.basis) : start
    }
    return shown.map((one) => ({ ...one, starts: one.starts.map(widened) }))
  }

  /** For an instance that a count or for_each gained or lost. */
  ofKey({ within: module, attribute, key }: RepetitionLevel, isAdded: boolean): KeyCandidates | undefined {
    const { planned, evaluation } = this.worlds
    const at = module && evaluation.moduleAt(module.address)
    if (!at || !attribute) return undefined
    const value = planned.value(attributeCell(at, attribute))
    const origin = value.kind === 'mapping' ? value.origin : deepOrigin(value)
    const byText = remember(this.repetitions, value, () => {
      const routes = writtenRoutes(origin).filter(({ source }) => !this.witnesses.seeSteady(source))
      const table = new Map([['', routes.filter(({ source }) => standsAlone(source, value))]])
      for (const route of routes)
        for (const text of textsOf(route.source)) if (text) append(table, text, route)
      return table
    })
    const spelled = isAdded && typeof key === 'string' ? (byText.get(key) ?? []) : []
    const distinct = (routes: readonly WrittenRoute[], basis: EditBasis): EditStart[] =>
      this.unwitnessed(routes, '', basis).map(enclosingList)
    return {
      spelled: {
        starts: distinct(spelled, 'value').map((start) => atKey(start, spelled, key)),
        element: String(key),
      },
      ...remember(this.deciders, value, () => ({
        all: { starts: distinct(byText.get('') ?? [], 'guess') },
        changes: routesOf(origin).filter(
          ({ source }) => source.role === 'attribute' || source.role === 'membership',
        ),
      })),
    }
  }

  /** The argument's own text, or the person's call of the module that has it. */
  ownText(instance: Instance, path: AttributePath): Passage | undefined {
    const { evaluation } = this.worlds
    const [module, config] = [evaluation.moduleOf(instance), evaluation.configOf(instance)]
    if (!module || !config) return undefined
    const setting = providerDefault(module, config, String(path[0]))
    if (setting) return this.passages.of(setting.module.config, setting.attribute.expression)
    return (
      this.passages.callAround(module.address) ??
      this.passages.ofArgument(module.config, config.body, path) ??
      this.passages.of(module.config, config.block)
    )
  }

  /** The person's own literals among these, but for those that the old value or an unchanged one holds. */
  private unwitnessed(routes: readonly WrittenRoute[], old: string, basis: EditBasis = 'guess'): EditStart[] {
    const files = routes.flatMap(
      ({ source: { passage } }) => (passage.kind === 'file' && passage.place?.file?.path) || [],
    )
    const possible = routes.filter(({ source }) => {
      const { node, passage } = source
      if (isInstalled(passage.place?.file?.path)) return false
      // What a file holds is edited far more often than the path that names it.
      if (basis === 'guess' && namesAny(source, files)) return false
      return (
        node.kind !== 'literal' ||
        (occurrences(String(node.value), old) === 0 && !this.witnesses.seeUnchanged(source))
      )
    })
    // A list or an object only says which value is taken. It is the last resort.
    const literals = basis === 'value' ? [] : possible.filter(({ source }) => source.node.kind === 'literal')
    const around = new Set(literals.flatMap(({ source }) => enclosing(source.passage)))
    const passed = new Set(literals.flatMap(({ trail }) => hopsOf(trail).map(({ span }) => span.expression)))
    const ordered = possible
      .filter(
        ({ source: { node, passage } }) =>
          node.kind === 'literal' || !(around.has(passage) || (node.kind === 'object' && passed.has(node))),
      )
      .toSorted((a, b) => Number(b.source.node.kind === 'literal') - Number(a.source.node.kind === 'literal'))
    return startsOn(ordered, basis)
  }

  /** An unchanged literal has newly come this way: the first text on its route that it is not seen to pass unchanged. */
  private further({ source, trail }: WrittenRoute): EditStart | undefined {
    const hops = hopsOf(trail)
    const position = hops.findIndex((hop) => {
      const { expression } = hop.span
      const isForwarded =
        hop.module !== '' &&
        hop.kind !== 'variable' &&
        expression?.kind === 'traversal' &&
        expression.source.kind === 'variable' &&
        FORWARDS.test(expression.source.name)
      return (
        expression &&
        !isForwarded &&
        !isInstalled(hop.file?.path) &&
        !this.witnesses.seeUnchanged(source, hop)
      )
    })
    const expression = hops[position]?.span.expression
    const passage = expression && this.passages.known(expression)
    return passage && !isInstalled(source.passage.place?.file?.path)
      ? { ...startAt(passage, 'guess'), hops: hops.slice(position) }
      : undefined
  }
}
