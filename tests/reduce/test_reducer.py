"""The reducer is tested by itself, on lists of numbers."""

from qdiff.reduce import reduce


class Numbers:
    def __init__(self, start, predicate):
        self.simplest, self.predicate, self.tries = start, predicate, 0

    def takes(self, form):
        self.tries += 1
        if self.predicate(form):
            self.simplest = form
        return self.simplest is form


def without_one(numbers):
    return (numbers[:i] + numbers[i + 1 :] for i in range(len(numbers)))


def with_one_halved(numbers):
    return ([*numbers[:i], n // 2, *numbers[i + 1 :]] for i, n in enumerate(numbers) if n)


def test_a_later_pass_may_give_an_earlier_one_more_to_do():
    problem = Numbers([3, 40, 5], lambda each: 10 in each or each == [3, 20, 5])
    reduce(problem, [without_one, with_one_halved])
    assert problem.simplest == [10]


def test_what_cannot_be_simplified_stays_as_it_is():
    problem = Numbers([1, 2], lambda each: each == [1, 2])
    reduce(problem, [without_one, with_one_halved])
    assert (problem.simplest, problem.tries) == ([1, 2], 4)


def test_a_pass_goes_on_from_where_it_was_so_that_the_cost_is_linear():
    problem = Numbers(list(range(200)), lambda each: set(each) >= set(range(100)))
    reduce(problem, [without_one])
    assert (problem.simplest, problem.tries) == (list(range(100)), 300)
