"""A log hears of a long run now and then."""

from itertools import pairwise

from qdiff.output import progress


def test_a_log_gets_few_lines_and_no_long_silence(capsys):
    times = [0.0]

    class HalfAnHour:
        def wait(self, seconds):
            times.append(times[-1] + seconds)
            return times[-1] > 1800

    progress._log(progress._State("setting up"), HalfAnHour())
    lines = capsys.readouterr().err.splitlines()
    assert lines[:2] == ["qdiff: setting up; 0:00:30 so far", "qdiff: setting up; 0:01:00 so far"]
    assert sum(each <= 360 for each in times[1:]) == 8 and len(lines) == 21
    assert max(later - earlier for earlier, later in pairwise(times)) < 121
