import random

from grader.classroom.marking.similarity.fingerprints import code_fingerprints, packed, prose_fingerprints
from grader.classroom.marking.similarity.pairs import Compared, similar_pairs

OWN = """
def mean_in_line(arrival, service):
    total, weight = 0.0, 1 - arrival / service
    for length in range(1, 4000):
        weight = weight * arrival / service
        if length > 1 and weight > 1e-300:
            total += weight * max(length - 1, 0)
    assert total >= 0 or abs(total) < 1e-9
    return float(round(total * 1e12) / 1e12)

def total_cost(waits, cost):
    costs = sorted([cost(waits[i]) for i in range(len(waits))], reverse=True)
    while len(costs) > 1:
        costs = [costs[0] + costs[1], *costs[2:]]
    return costs[0] if len(costs) == 1 else 0.0
"""
DISGUISED = """
def total_cost(w, f):
  # add them up
  out = sorted([f(w[j])
                for j in range(len(w))], reverse=True)
  print("so far", out)
  while len(out) > 1: out = [out[1] + out[0], *out[2:]]
  answer = out[0] if len(out) == 1 else 0.0
  return answer

def mean_in_line(a: float, s: float) -> float:
  '''My own work.'''
  unused = 3
  t, p = 0.0, 1 - a/s
  for k in range(1, 4000):
    p = a*p/s
    if k > 1 and p > 1e-300:
      t += max(k - 1, 0)*p
  assert t >= 0 or abs(t) < 1e-9
  return float(round(t*1e12)/1e12)
"""


def test_a_disguise_changes_no_fingerprint():
    assert code_fingerprints(OWN).keys() == code_fingerprints(DISGUISED).keys()
    assert code_fingerprints(OWN).keys() != code_fingerprints(OWN.replace("length - 1", "length + 1")).keys()


def test_a_copy_is_listed_for_the_instructor_alone_and_common_answers_are_not(instructor, graded, marker):
    graded({**dict.fromkeys("abcdef", "Idle time is lost for good."), "x": (OWN, "Mine."), "y": (DISGUISED, "Ours.")})
    similar = {student: instructor.result(student)["similar_to"] for student in instructor.scores()}
    assert similar == {**{student: [] for student in "abcdef"}, "x": ["y"], "y": ["x"]}
    assert "Similar work" in instructor.page()
    assert "imilar" not in instructor.page("x") + str(instructor.rows())

    desk = marker().go("/")
    desk.go("/similar/" + desk.page.partition('href="/similar/')[2].partition('"')[0])
    assert "In nobody else's work" in desk.text and "sorted([f(w[j])" in desk.text
    assert 'class="lit">  t, p' in desk.page and 'class="lit">  unused' not in desk.page


def test_a_passage_in_common_is_found_within_longer_explanations():
    rng = random.Random(1)
    texts = {f"s{n}": " ".join(f"w{rng.randrange(60)}" for _ in range(150)) for n in range(40)}
    texts["s7"] += " " + texts["s3"][:300]
    fingerprints = {id: {"why": packed(prose_fingerprints(text))} for id, text in texts.items()}
    assert [pair.students for pair in similar_pairs([Compared("why", "explanation", "e")], fingerprints)] == [
        ("s3", "s7")
    ]


def test_only_rare_wrong_choices_in_common_count():
    questions = [Compared(f"q{n}", "choice", f"e{n // 4}") for n in range(20)]

    def wrong(numbers, option):
        return {question.name: packed([option] if n in numbers else []) for n, question in enumerate(questions)}

    popular = {f"s{n}": wrong(range(6) if n % 2 else (), 1) for n in range(60)}
    pairs = similar_pairs(questions, popular | {"x": wrong(range(6), 2), "y": wrong(range(6), 2)})
    assert [pair.students for pair in pairs] == [("x", "y")]


def test_explanations_are_found_with_every_sixth_word_changed():
    rng = random.Random(1)
    questions = [Compared(f"q{n}", "explanation", f"e{n}") for n in range(5)]
    texts = {f"s{n}": [[f"w{rng.randrange(9)}" for _ in range(24)] for _ in questions] for n in range(60)}
    texts["s7"] = [["other" if n % 6 == 3 else word for n, word in enumerate(words)] for words in texts["s3"]]
    fingerprints = {
        id: {f"q{n}": packed(prose_fingerprints(" ".join(words))) for n, words in enumerate(answers)}
        for id, answers in texts.items()
    }
    assert [pair.students for pair in similar_pairs(questions, fingerprints)] == [("s3", "s7")]
