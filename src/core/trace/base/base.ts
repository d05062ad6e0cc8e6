import type { BaseText } from '../../config/base-text'
import type { ModuleConfig } from '../../config/module-config'
import type { Root } from '../blame/changed-argument'
import type { EditStart, Start, StartFinder } from '../edits/start'
import type { Edit, EditRoute } from '../model/edit'
import { hopsOf, type SourceRoute } from '../model/source-routes'
import type { Evaluation } from '../worlds/evaluation'
import { outsideTheText } from './additions'
import { KnownOldText } from './known-old-text'
import { MergedText } from './merged-text'
import { PresenceEdits } from './presence-edits'

function startOf({ edit, trail, partOf = edit, isUntried }: EditRoute): EditStart {
  const basis = isUntried ? 'guess' : 'base'
  return {
    passage: partOf.passage,
    place: partOf.pieces[0].at,
    basis,
    hops: edit === partOf ? hopsOf(trail) : [],
    edit,
  }
}

/** What the old text tells: the edits, and which of them each root goes back to. */
export class Base implements StartFinder {
  readonly label: string
  readonly oldText: KnownOldText
  private readonly text: MergedText
  private readonly presences: PresenceEdits

  constructor(evaluation: Evaluation, config: ModuleConfig, base: BaseText) {
    this.label = base.label
    this.text = new MergedText(evaluation, config, base)
    this.presences = new PresenceEdits(this.text)
    this.oldText = new KnownOldText(this.text, this.presences)
  }

  get old(): ModuleConfig {
    return this.text.old
  }

  /** The variable file that is taken to have been named on the command line. */
  get namedFile(): string | undefined {
    return this.text.variables.namedFile
  }

  edits(blamed: ReadonlySet<Edit>): Edit[] {
    return this.text.edits(blamed)
  }

  of(root: Root): Start[] {
    const { instance, level, kind } = root
    const presence = level && this.presences.of(instance)
    const shown = presence?.edits ?? root.edits
    const edits = shown?.length || root.edits ? (shown ?? []) : this.oldText.editsAround(instance)
    if (edits.length > 0) return edits.map(startOf)
    if (kind === 'provider' || kind === 'imported') return [{ event: root }]
    return [
      {
        event: {
          ...root,
          kind: 'unedited',
          outside: root.outside ?? outsideTheText(this.text, presence?.routes ?? []),
        },
      },
    ]
  }

  editsRemoving({ instance }: Root): Start[] {
    return this.presences.of(instance).edits.map(startOf)
  }

  changesBehind({ instance, level }: Root): readonly SourceRoute[] {
    return level ? this.presences.of(instance).changes : []
  }
}
