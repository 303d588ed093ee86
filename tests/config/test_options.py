import pytest
from msgspec import structs

from qdiff.config.options import GROUP_OF, Defaults, Options


def test_an_option_is_changed_in_its_group_and_nothing_else_is():
    before = Options(seed=3).using(patience=0.5)
    after = before.using(comparisons=7, dry_run=True, shots=10)
    assert (after.effort.comparisons, after.on_devices.dry_run, after.shots) == (7, True, 10)
    assert (after.effort.patience, after.seed, before.effort.comparisons) == (0.5, 3, 1)


def test_no_two_groups_share_a_name():
    groups = [getattr(Options(), name) for name in set(GROUP_OF.values())]
    names = [field.name for table in (Defaults, *groups) for field in structs.fields(table)]
    assert len(names) == len(set(names))


def test_an_unknown_option_is_an_error():
    with pytest.raises(TypeError):
        Options().using(pateince=1)
