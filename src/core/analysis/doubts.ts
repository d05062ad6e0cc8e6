import type { Doubt } from '../vocabulary'

const SENTENCES: Readonly<Record<Doubt, string>> = {
  'no-source': 'The input lacks the expressions, so a link rests on references and matching old values.',
  nearness: 'Nothing in the input links two changes, so the nearest one that could explain it is named.',
  'guessed-wait': 'The input does not say what a lookup waits for.',
  'forcing-unknown': 'The input does not say which argument forces the replacement.',
  'not-evaluated': 'An expression needs a file, a function or a module that is not at hand.',
  disagrees: 'An expression gives another value than the plan has.',
  'not-tried-alone': 'A change reaches the value, but could not be tried without the others.',
  'work-limit': 'Too many changes reach the value to try each one alone.',
  'only-together': 'Several changes alter the value together and none does alone, so all are named.',
  'old-branch': 'An edit seems to have turned a condition or a key, and the plan does not hold the old text.',
  'either-branch': 'Two branches of a condition give the old value, so an edit may have turned it unseen.',
  'old-references': 'The old text of an edited argument may have read other things than the new one does.',
  'old-value-undecided':
    'The old value cannot be compared with what the text gives, so an edit may be hidden.',
  'old-spelling':
    "The state has another letter case, spacing or order than the text gives. That may be an edit, or the provider's own spelling.",
  'blind-provider': 'The plan does not show where a provider looked while one of its settings was unknown.',
  'edit-beside-new': 'An argument now reads a new instance, and the text around it seems to be edited too.',
  'ignored-edit': 'A value under `ignore_changes` was edited, now or long ago.',
  'removed-instance': 'The plan does not show what would have happened to an instance that it removes.',
  renamed: 'The plan does not show what would have happened to a renamed object under its old name.',
  recomputed: 'Whether an update alone would make this attribute unknown is up to the provider.',
  'hidden-change': 'A lookup gets another argument, and its result is not known before it is read.',
  'hidden-condition':
    'A condition reads an unknown that also hides a known change, which alone might not turn it.',
  'new-lookup':
    'A lookup is new, so some changes that it waits for defer it only with the edit that adds it.',
  'untried-edit':
    'An edit cannot be undone to try it, as when the base does not hold the old version of a module.',
  'linked-by-value':
    'Only equal values show that this stack reads the one before it. Their sources would tell.',
  'lookup-unrecorded': 'The input does not hold what a lookup returned last time.',
  unexplained: 'Nothing in the input explains one of its steps.',
}

/** Why a chain is not exact. */
export function doubtSentence(doubt: Doubt): string {
  return SENTENCES[doubt]
}
