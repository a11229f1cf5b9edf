"""Which hand-ins are a group's work, and whose."""

from collections.abc import Collection, Sequence

from grader.classroom.people.roster import Person, match
from grader.classroom.people.students import Student, shared_prefix, spellings, squashed, without_prefix, words


def group_hand_ins(senders: Collection[Student], people: Sequence[Person]) -> dict[str, str]:
    """The hand-ins that are filed under a group's name, each with that name as the lists spell it.

    Being in a group is not enough: a class may have lab groups and still hand in one by one.
    """
    groups = {squashed(person.group): person.group for person in people if squashed(person.group)}
    if not groups:
        return {}
    personal = {name for person in people for name in (*spellings(person.name), *map(squashed, person.handles))}
    prefix = shared_prefix([sender.id for sender in senders], "-_")
    found = {}
    for sender in senders:
        names = [squashed(name) for name in (sender.name, *without_prefix(sender.id, prefix))]
        if (name := next((name for name in names if name in groups or name in personal), "")) and name not in personal:
            found[sender.id] = groups[name]
    # The instructor's names for the groups need not be Canvas's, which gives the ID of one member as well.
    members = [
        Student(id=id, name=person.name, handles=person.handles)
        for id, person in filed_under_other_names(senders, people).items()
    ]
    grouped = [person for person in people if person.group]
    return {id: grouped[place].group for id, place in match(grouped, members)[0].items()} | found


def filed_under_other_names(senders: Collection[Student], people: Sequence[Person]) -> dict[str, Person]:
    """If most hand-ins have a listed student's Canvas ID and none of their name, those hand-ins and students.

    That is how Canvas files group work. A few such hand-ins are only changes of name.
    """
    accounts = {person.account: person for person in people if person.account.startswith("canvas:")}
    owners = [(sender, accounts[sender.account]) for sender in senders if sender.account in accounts]
    others = {sender.id: person for sender, person in owners if not _has_name_of(sender, person)}
    return others if 2 * len(others) > len(owners) else {}


def _has_name_of(sender: Student, person: Person) -> bool:
    name = squashed(sender.name)
    return name in spellings(person.name) or any(len(word) > 2 and word in name for word in words(person.name))
