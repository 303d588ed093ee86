from tests.commands.regress.project import (
    REGRESS,
    project_fixture,  # noqa: F401
)


def test_results_that_the_baseline_lacks_are_counted(project):
    assert "lacks" not in project(*REGRESS).stderr
    assert "lacks 3 results" in project(*REGRESS, "-b", "toy+bind").stderr


def test_the_shards_of_the_corpus_cover_it_once(qdiff):
    def names(*shard):
        report = qdiff.json("regress", "--tag", "ghz", "-b", "toy", "--no-deep", *shard)
        return [each["name"] for each in report["circuits"]]

    assert sorted(names("--shard", "1/2") + names("--shard", "2/2")) == names()
