import pickle

import pytest

from qdiff._errors import UsageError
from qdiff.config.file import configured
from qdiff.triage.known import known_issues_of

DEVICE = '[backends.lab]\nsdk = "cirq"\nfactory = "lab:make"\n'
ISSUE = '[[issue]]\nid = "a"\ntitle = "b"\nsdk = "cirq"\nstage = "import"\nstatus = "crash"\n'


def options_of(tmp_path, text, encoding="utf-8", **given):
    (tmp_path / "qdiff.toml").write_text(text, encoding)
    return configured(tmp_path / "qdiff.toml", {"timeout": 5, "seed": 1}, **given)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1"]
)
def test_flags_win_over_the_file_and_that_over_the_command(tmp_path, encoding):
    text = f'[defaults]\nseed = 2\nmax-qubits = 9\nknown-files = ["café.toml"]\n{DEVICE}'
    options = options_of(tmp_path, text, encoding, max_qubits=7)
    assert (options.timeout, options.seed, options.max_qubits) == (5, 2, 7)
    assert options.known_files == (str(tmp_path / "café.toml"),)
    assert options.devices["lab"].factory == "lab:make"
    assert pickle.loads(pickle.dumps(options)) == options


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("shots = 1", "shots belongs in the table [defaults]"),
        ("[default]", "unknown key 'default'; did you mean 'defaults'?"),
        ("defaults = 3", "defaults must be a table, not 3"),
        ("[defaults]\nshots = 0", "shots must be a whole number from 1 to 10,000,000, not 0"),
        ("[defaults]\nshots = true", "shots must be a whole number"),
        ("[defaults]\ntimeout = nan", "timeout must be a number from 0.01"),
        ("[defaults]\nmode = 'all'", "mode must be one of both, exact, sampled, not 'all'"),
        ("[defaults]\ndeep = 'yes'", "deep must be true or false"),
        ("[defaults]\nbackends = [1]", "backends must be a list of strings"),
        ("[defaults]\nsubmit = true", "unknown key 'submit'"),
        ("[defaults]\nshots = 5\ndetect = 0.1", "cannot go with shots"),
        ("[backends.lab]\nsdk = 'cirq'", "backends.lab: factory is missing"),
        (DEVICE.replace(":", "."), 'factory must be written as "module:function"'),
        (DEVICE + "readout-error = 2", "readout-error must be a number from 0 to 1"),
        ("issue = 3", "issue must be an array of tables"),
        ("issue = [3]", "issue 1: Expected `object`"),
        (ISSUE, "issue a: it would match too much"),
        (ISSUE + "needs = ['ctl']", "did you mean 'ctrl'"),
        (ISSUE + "text = '('", "no regular expression"),
        (ISSUE + "message = 'x'\nversions = '1.2'", "versions must be a range"),
        (ISSUE.replace('"a"', '"../a"'), "id must be letters"),
        (ISSUE.replace("import", "run"), "stage must be one of"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, words):
    with pytest.raises(UsageError, match=r"qdiff\.toml: ") as raised:
        known_issues_of(options_of(tmp_path, text))
    assert words in str(raised.value)
