"""Find the pairs of students whose answers are more alike than the rest of the class makes likely.

Most right answers are alike, so likeness alone says nothing. Each answer that two students have in common is weighed
by how few others have it too, and each answer in which they differ counts against a copy. The evidence is the log of a
likelihood ratio, "one copied the other" against "each worked alone", with the chances estimated from the class itself.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.classroom.marking.questions import AnswerKind
from grader.classroom.marking.similarity.fingerprints import unpacked

KEPT = 0.85  # the chance that a copied answer still looks like its source
EXERCISES_COPIED = (0.1, 0.5, 1.0)  # the shares of an assignment that a copier is supposed to take
# Likeness is the share of the larger answer, by rarity, that is in the other too. Each grade of likeness has its least
# value, and the chance that a copy is of that grade. Prose is reworded more than code is restructured.
GRADES = {"function": ((0.99, 0.75), (0.7, 0.2), (0.35, 0.15)), "explanation": ((0.6, 0.5), (0.4, 0.4), (0.25, 0.2))}
CHANCE_PIECES, CHANCE_SHARE = 8, 0.1  # how many rare fingerprints two honest answers may share: a few, and this share
MARGIN = 0.5  # of evidence, beyond what the likeliest of all the honest pairs should reach
LEAST_EVIDENCE = 6.0  # however small the class, which then tells little of what is rare
NOTABLE = 1.0  # the evidence at which an answer is shown to a marker

LOOKUPS = 6000  # of other students, in the search for one student's partners: this keeps the time linear
MISSES = 3  # unremarkable partners, after which the less likely ones are not weighed
MOST_PARTNERS = 20


class SimilarPair(Struct):
    students: tuple[str, str]
    evidence: float
    questions: dict[str, int]  # the answers that are notably alike, most so first, with how many others have them


@dataclass(frozen=True)
class Compared:
    """A question whose answers are compared."""

    name: str
    kind: AnswerKind
    exercise: str


def similar_pairs(questions: Sequence[Compared], fingerprints: Mapping[str, Mapping[str, bytes]]) -> list[SimilarPair]:
    """Return the pairs to look at, the strongest first. `fingerprints` are by student, and then by question."""
    ids = sorted(fingerprints)
    if len(ids) < 2:
        return []
    columns = [_AnswersToOne(question, [fingerprints[id].get(question.name) for id in ids]) for question in questions]
    wrong_shares = _wrong_shares([column for column in columns if column.question.kind == "choice"], len(ids))
    threshold = max(math.log(len(ids) * (len(ids) - 1) / 2) + MARGIN, LEAST_EVIDENCE)
    weighed: dict[tuple[int, int], SimilarPair] = {}
    for student in range(len(ids)):
        misses = 0
        for partner in _likely_partners(student, columns, len(ids)):
            first, second = pair = min(student, partner), max(student, partner)
            if pair not in weighed:
                wrong_share = max(wrong_shares[first], wrong_shares[second])
                each = {column: column.evidence(first, second, wrong_share) for column in columns}
                evidence = _total(each)
                weighed[pair] = SimilarPair((ids[first], ids[second]), evidence, {})
                if evidence >= threshold:
                    notable = sorted((one for one in columns if each[one] >= NOTABLE), key=lambda one: -each[one])
                    weighed[pair].questions = {one.question.name: one.others(first, second) for one in notable}
            misses += weighed[pair].evidence < threshold
            if misses >= MISSES:
                break
    found = (pair for pair in weighed.values() if pair.evidence >= threshold)
    return sorted(found, key=lambda pair: (-pair.evidence, pair.students))


class _AnswersToOne:
    """The whole class's answers to one question. Students are known by their positions."""

    def __init__(self, question: Compared, stored: list[bytes | None]) -> None:
        self.question = question
        distinct = {data: unpacked(data) for data in set(stored) if data is not None}
        self.answers = [None if data is None else distinct[data] for data in stored]
        self.count = sum(answer is not None for answer in self.answers)
        self.few = 2 + self.count / 25  # a fingerprint with no more holders is rare
        self.some = 3 * self.few  # and one with no more than these is still a clue
        self._wrong = sum(map(bool, self.answers))  # of a choice
        holders = defaultdict(list)
        for student, answer in enumerate(self.answers):
            for fingerprint in answer or ():
                holders[fingerprint].append(student)
        self.holders = {fingerprint: np.array(who) for fingerprint, who in holders.items()}
        # What nobody else has weighs little, as it is just what a disguise adds.
        self._rarity = {
            fingerprint: math.log((self.count + 1) / len(who)) if len(who) > 1 else 1.0
            for fingerprint, who in holders.items()
        }
        self._weights = np.array([self._weight(answer or ()) for answer in self.answers])
        self._known: dict[tuple[frozenset[int], frozenset[int]], float] = {}

    def rarest(self, student: int) -> list[int]:
        """Return those of a student's fingerprints that someone else has too, the rarest first."""
        shared = (fingerprint for fingerprint in self.answers[student] or () if len(self.holders[fingerprint]) > 1)
        return sorted(shared, key=lambda fingerprint: (len(self.holders[fingerprint]), fingerprint))

    def others(self, first: int, second: int) -> int:
        """Count the other students who have the rarest of what these two share."""
        shared = (self.answers[first] or frozenset()) & (self.answers[second] or frozenset())
        return min(len(self.holders[fingerprint]) for fingerprint in shared) - 2

    def evidence(self, first: int, second: int, wrong_share: float) -> float:
        """Return the log of how much likelier these two answers are if one is a copy."""
        one, other = self.answers[first], self.answers[second]
        if one is None or other is None:
            return 0.0
        if self.question.kind == "choice":
            return self._of_choices(one, other, wrong_share)
        if (one, other) not in self._known:
            self._known[one, other] = self._of_texts(one, other)
        return self._known[one, other]

    def _of_choices(self, one: frozenset[int], other: frozenset[int], wrong_share: float) -> float:
        if one != other:
            return math.log(1 - KEPT)
        if not one:
            return 0.0
        # Two weak students are often wrong together, so only which option they took is a surprise.
        same = len(self.holders[min(one)])
        by_luck = max(wrong_share, self._wrong / self.count) * (same - 1) / (self._wrong + 1)
        return math.log(KEPT / by_luck + 1 - KEPT)

    def _of_texts(self, one: frozenset[int], other: frozenset[int]) -> float:
        shared = one & other
        likeness = self._weight(shared) / max(self._weight(one), self._weight(other)) if shared else 0.0
        evidence = math.log(1 - KEPT)
        if reached := [(least, chance) for least, chance in GRADES[self.question.kind] if likeness >= least]:
            both = self._likenesses(one), self._likenesses(other)
            for least, chance in reached:
                as_like = max(1, *(int(np.sum(likenesses >= least)) - 1 for likenesses in both))  # less oneself
                evidence = max(evidence, math.log(chance * (self.count - 1) / as_like + 1 - KEPT))
        # A long passage that almost nobody else has is rarer than a class of this size can show, whatever is around it.
        counts = (len(self.holders[fingerprint]) for fingerprint in shared)
        rare = sum(1 / (count - 1) for count in counts if count <= self.few)
        return evidence + max(0.0, rare - CHANCE_PIECES - CHANCE_SHARE * min(len(one), len(other))) / 2

    def _likenesses(self, answer: frozenset[int]) -> NDArray[np.float64]:
        """Return how like this answer each student's is."""
        groups = [self.holders[fingerprint] for fingerprint in answer]
        weights = np.repeat([self._rarity[fingerprint] for fingerprint in answer], [len(group) for group in groups])
        shared = np.bincount(np.concatenate(groups), weights, len(self.answers))
        return np.asarray(shared / np.maximum(self._weights, self._weight(answer)))

    def _weight(self, fingerprints: Iterable[int]) -> float:
        return sum(map(self._rarity.__getitem__, fingerprints))


def _wrong_shares(choices: list[_AnswersToOne], students: int) -> list[float]:
    """Return the share of their choices that each student got wrong."""
    answered = [
        [one.answers[student] for one in choices if one.answers[student] is not None] for student in range(students)
    ]
    return [sum(map(bool, answers)) / max(len(answers), 1) for answers in answered]


def _likely_partners(student: int, columns: list[_AnswersToOne], students: int) -> Iterator[int]:
    """Yield the students who share the most of this one's rarest fingerprints."""
    clues: list[tuple[NDArray[np.int_], float]] = []  # those who have a fingerprint, and its weight
    for column in columns:
        if rarest := [column.holders[fingerprint] for fingerprint in column.rarest(student)]:
            clues.append((rarest[0], math.log((students + 1) / len(rarest[0]))))
            clues += [(holders, 1 / (len(holders) - 1)) for holders in rarest[1:] if len(holders) <= column.some]
    if not clues:
        return
    clues.sort(key=lambda clue: len(clue[0]) / clue[1])
    affordable = np.searchsorted(np.cumsum([len(holders) for holders, _ in clues]), LOOKUPS) + 1
    groups, weights = zip(*clues[:affordable], strict=True)
    others, positions = np.unique(np.concatenate(groups), return_inverse=True)
    scores = np.bincount(positions, np.repeat(weights, [len(holders) for holders in groups]))
    ranked = others[np.argsort(-scores, kind="stable")[: MOST_PARTNERS + 1]]
    yield from (int(other) for other in ranked if other != student)


def _total(each: Mapping[_AnswersToOne, float]) -> float:
    """Add up the evidence. A copier may take only some exercises, and only their code, their prose or their choices."""
    by_kind: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for column, evidence in each.items():
        by_kind[column.question.kind][column.question.exercise] += evidence
    total = 0.0
    for by_exercise in by_kind.values():
        supposed = [sum(_mixed(evidence, share) for evidence in by_exercise.values()) for share in EXERCISES_COPIED]
        total += max(0.0, *supposed)
    return total


def _mixed(evidence: float, share: float) -> float:
    """Return the evidence from one exercise, if it was copied only with the chance `share`."""
    if share == 1:
        return evidence
    copied, alone = evidence + math.log(share), math.log(1 - share)
    return max(copied, alone) + math.log1p(math.exp(-abs(copied - alone)))
